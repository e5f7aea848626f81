-- The audit log and the outbox. Both are written in the transaction of the change that they tell of.

create table audit_entry (
    id         bigint generated always as identity primary key,
    at         timestamptz not null default now(),
    -- Null once the customer who acted has been erased.
    actor_id   uuid references account,
    action     text not null,
    -- Of a record in any table, so it has no foreign key. Nil for what has no uuid, such as a link.
    subject_id uuid not null,
    subject    text not null,
    changes    jsonb not null
);
create index on audit_entry (subject_id);

create table job (
    id         bigint generated always as identity primary key,
    -- One event is one job, however often it is queued. A mail's Message-ID comes from this.
    key        text not null constraint one_job_per_key unique,
    payload    jsonb not null,
    -- Of the request that caused it, for the logs.
    request_id text,
    attempts   integer not null default 0,
    -- No worker may take the job before this: the end of a lease, or of a back-off.
    run_at     timestamptz not null default now(),
    -- When the relay next sends the job to the queue.
    relay_at   timestamptz not null default now(),
    last_error text,
    done_at    timestamptz,
    -- When it was given up on and became a dead letter.
    dead_at    timestamptz,
    created_at timestamptz not null default now()
);
create index on job (relay_at) where done_at is null and dead_at is null;
create index on job (dead_at) where dead_at is not null;
