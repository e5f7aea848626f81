-- What keeps the mail flowing and the site watched.

-- One of many that one event queued. These wait for every other job.
alter table job add column bulk boolean not null default false;
update job set bulk = true
where done_at is null and payload ->> 'kind' in ('time_changed.v1', 'performance_cancelled.v1');

drop index job_relay_at_idx;
create index on job (bulk, relay_at) where done_at is null and dead_at is null;
-- Says whether a mass mailing is moving.
create index on job (done_at) where bulk and done_at is not null;

alter table job
    add column first_failed_at timestamptz,
    -- Its last failure was its own, and holds up no other job.
    add column deferred boolean not null default false;

create table last_backup (
    only_row      boolean primary key default true check (only_row),
    -- Null until there has been one.
    finished_at   timestamptz,
    watched_since timestamptz not null default now()
);
insert into last_backup default values;
