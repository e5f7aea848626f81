-- What there is to sell: halls and their seats, shows and their performances, and stock.

create table hall (
    id         uuid primary key,
    name       text not null,
    time_zone  text not null,
    -- Rises with each change of the plan. A cached layout is found by it, so it is never stale.
    revision   integer not null default 1,
    categories jsonb not null,
    shapes     jsonb not null
);

create type seat_mark as enum ('wheelchair', 'companion', 'restricted_view');

create table seat (
    id          bigint generated always as identity primary key,
    hall_id     uuid not null references hall,
    zone        text not null,
    row_label   text not null,
    number      text not null,
    category    text not null,
    mark        seat_mark,
    x           double precision not null,
    y           double precision not null,
    -- The seat's place in reading order.
    ordinal     integer not null,
    -- The ways that staff may type this seat, folded, each between bars.
    search_text text not null,
    -- A removed seat keeps its row, because old tickets name it.
    removed_at  timestamptz,
    -- No two seats of a hall, removed or not, have the same label.
    constraint a_seat_is_its_zone_row_and_number unique (hall_id, zone, row_label, number)
);

-- A plan that waits for its uploader's yes.
create table plan_upload (
    id          uuid primary key,
    account_id  uuid not null references account,
    pretix_json text not null,
    warnings    text[] not null,
    created_at  timestamptz not null default now()
);

create table show (
    id          uuid primary key,
    title       text not null,
    description text not null
);

create type performance_status as enum ('draft', 'published', 'paused', 'cancelled');

create table performance (
    id                     uuid primary key,
    show_id                uuid not null references show,
    hall_id                uuid not null references hall,
    starts_at              timestamptz not null,
    status                 performance_status not null,
    -- Null: as soon as it is published.
    sale_opens_at          timestamptz,
    -- Null, in these two: when the performance starts.
    sale_closes_at         timestamptz,
    cancel_until           timestamptz,
    -- Held and booked together. Null: no limit.
    max_seats_per_customer integer check (max_seats_per_customer > 0),
    needs_confirmed_email  boolean not null,
    -- Refuses a choice that strands a single seat, when another choice exists.
    no_single_gaps         boolean not null default false,
    -- How many may shop at once, and for how many minutes each. Null: no waiting room.
    waiting_room           jsonb,
    -- The site's currency when the performance was scheduled, so that changing that re-prices nothing.
    currency               text not null,
    -- Category name to price, in minor units. Empty: free admission.
    prices                 jsonb not null,
    cancellation_reason    text not null default '',
    -- When the last of its customers' details were erased.
    erased_at              timestamptz
);
create index on performance (show_id, starts_at);
create index on performance (hall_id, starts_at);
create index on performance (starts_at);

create type stock_state as enum ('free', 'booked', 'blocked');

-- One row for each performance and seat. Whoever has locked the row decides who gets the seat.
create table stock (
    performance_id uuid not null references performance,
    seat_id        bigint not null references seat,
    state          stock_state not null default 'free',
    block_name     text,
    -- A free seat is held while held_until is ahead of the database's clock. Nothing has to clear it.
    held_by        uuid,
    held_until     timestamptz,
    primary key (performance_id, seat_id),
    -- No hold is nobody's, and none lasts for ever.
    constraint a_hold_has_a_holder_and_an_end check ((held_by is null) = (held_until is null)),
    -- Booking or blocking a seat must end its hold.
    constraint only_a_free_seat_is_held check (held_by is null or state = 'free'),
    -- A blocked seat says why, and no other keeps a block's name.
    constraint a_block_has_a_name check ((block_name is null) = (state <> 'blocked'))
) with (fillfactor = 70);
create index on stock (performance_id, held_by) where held_by is not null;
