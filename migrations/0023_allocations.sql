-- Seats that an outside seller has, and blocks that release themselves.

create table allocation (
    id             uuid primary key,
    performance_id uuid not null references performance on delete cascade,
    seller         text not null,
    -- In hundredths of a percent.
    commission     integer not null check (commission between 0 and 10000),
    created_at     timestamptz not null default now(),
    settled_at     timestamptz,
    -- What the seller sold, with the commission as each ticket's discount. Null if that was nothing.
    booking_id     uuid unique references booking,
    constraint only_a_settlement_sells check (booking_id is null or settled_at is not null)
);
create index on allocation (performance_id);

create table allocation_seat (
    allocation_id uuid not null references allocation on delete cascade,
    seat_id       bigint not null references seat,
    -- As it was when the seat was handed over.
    price         bigint not null check (price >= 0),
    is_returned   boolean not null default false,
    primary key (allocation_id, seat_id)
);

-- When a date's block of this name goes on sale. It is counted back from the start, so that it moves with the date.
create table block_release (
    performance_id uuid not null references performance on delete cascade,
    name           text not null,
    seconds_before bigint not null check (seconds_before >= 0),
    primary key (performance_id, name)
);

-- The same for a run's block, which dates that are added later get too.
create table run_block_release (
    show_id        uuid not null references show on delete cascade,
    hall_id        uuid not null references hall,
    name           text not null,
    seconds_before bigint not null check (seconds_before >= 0),
    primary key (show_id, hall_id, name)
);
