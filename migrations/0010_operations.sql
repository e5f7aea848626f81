-- What keeps the mail flowing and the site watched.

-- One of many that one event queued. These wait for every other job.
alter table job add column bulk boolean not null default false;
update job set bulk = true
where done_at is null and payload ->> 'kind' in ('time_changed.v1', 'performance_cancelled.v1');
