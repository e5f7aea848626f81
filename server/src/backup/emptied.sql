set client_min_messages = warning;

-- Running apps are cut off, so that dropping their tables cannot deadlock with them.
select pg_terminate_backend(pid) from pg_stat_activity
where datname = current_database() and usename = current_user and pid <> pg_backend_pid()
  and backend_type = 'client backend';

drop schema public cascade;
create schema public;
