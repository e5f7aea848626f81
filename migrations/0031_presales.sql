-- Selling by code before the sale opens, or from a block.

create table presale (
    id         uuid primary key,
    show_id    uuid not null references show on delete cascade,
    name       text not null,
    opens_at   timestamptz not null,
    -- Live bookings, by all its codes and on all its dates.
    max_uses   integer check (max_uses > 0),
    -- Its codes also open the seats of the block with this name.
    block_name text,
    is_active  boolean not null default true,
    version    integer not null default 1
);
create index on presale (show_id);

create table presale_date (
    performance_id uuid not null references performance on delete cascade,
    presale_id     uuid not null references presale on delete cascade,
    primary key (performance_id, presale_id)
);
create index on presale_date (presale_id);

create table presale_code (
    id            uuid primary key,
    presale_id    uuid not null references presale on delete cascade,
    code          text not null,
    folded        text not null,
    is_single_use boolean not null,
    -- What a browser keeps once the code has been typed. It cannot be guessed, so reading it needs no rate limit.
    token         uuid not null unique default gen_random_uuid(),
    unique (folded, presale_id)
);
create index on presale_code (presale_id);

alter table booking add column presale_code_id uuid references presale_code on delete set null;
create index on booking (presale_code_id) where presale_code_id is not null;

-- The code that a hold needed. While it runs, the hold keeps one of that code's uses from other holds.
alter table hold add column presale_code_id uuid references presale_code on delete set null;
create index on hold (presale_code_id) where presale_code_id is not null;

-- A booking that is cancelled or expires gives its use back, and one that was split counts once.
create view presale_use as
select distinct presale_id, presale_code_id, coalesce(split_from, booking.id) as order_id
from booking join presale_code on presale_code.id = presale_code_id
where status in ('awaiting_payment', 'confirmed');

-- A blocked seat is held by someone whose code opens its block.
alter table stock
    drop constraint only_a_free_seat_is_held,
    add constraint only_an_unsold_seat_is_held check (held_by is null or state in ('free', 'blocked')) not valid;
