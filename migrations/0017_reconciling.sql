-- Following refunds and disputes at the provider, and comparing the ledger with it.

alter table refund
    -- How often the worker has taken it up since its status last changed.
    add column attempts integer not null default 0,
    -- It was made in the provider's dashboard.
    add column is_outside boolean not null default false;
create index on ledger (refund_id) where refund_id is not null;

-- In the order in which a dispute can pass through them. The provider has taken the money while it is open or lost.
create type dispute_status as enum ('inquiry', 'open', 'lost', 'won');

create table dispute (
    provider_id text primary key,
    payment_id  uuid not null references payment,
    amount      bigint not null check (amount > 0),
    status      dispute_status not null,
    created_at  timestamptz not null default now()
);
create index on dispute (payment_id);

create type provider_object as enum ('payment', 'refund', 'dispute');

-- A refund or a dispute that cannot be recorded yet, as when news of it overtakes that of its payment.
create table postponed (
    provider_id    text primary key,
    object         provider_object not null,
    payment_intent text not null,
    check_at       timestamptz not null default now(),
    created_at     timestamptz not null default now()
);

-- What the provider should know, and how much money each has moved.
create view provider_record as
    select 'payment'::provider_object as object, payment_intent as provider_id, booking_id, amount, created_at,
           false as is_open
    from payment where payment_intent is not null
    union all
    select 'refund', provider_id, booking_id, case when status = 'failed' then 0 else amount end, created_at, false
    from refund where provider_id is not null
    union all
    select 'dispute', provider_id, booking_id, case when status in ('open', 'lost') then dispute.amount else 0 end,
           dispute.created_at, status in ('inquiry', 'open')
    from dispute join payment on payment.id = payment_id;

-- The daily comparison. A worker takes it by moving `due_at`.
create table reconciling (
    is_the_one  boolean primary key default true check (is_the_one),
    due_at      timestamptz not null default now(),
    -- When the last one that got to its end began.
    compared_at timestamptz
);
insert into reconciling default values;
