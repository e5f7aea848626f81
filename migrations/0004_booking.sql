-- Holds, bookings and tickets.

-- The numbers of the advisory locks, in the order in which they are taken.
create function key_lock(caller uuid, key text) returns bigint
    language sql immutable return hashtextextended(key, uuid_hash_extended(caller, 1));
create function performance_lock(performance uuid) returns bigint
    language sql immutable return uuid_hash_extended(performance, 0);
create function customer_lock(performance uuid, customer uuid) returns bigint
    language sql immutable return uuid_hash_extended(customer, performance_lock(performance));

-- A customer's spell of holding seats for one performance. The seats are marked in stock.
create table hold (
    performance_id uuid not null references performance,
    customer_id    uuid not null references account,
    -- The review form's idempotency key. It changes whenever the seats do.
    key            uuid not null default gen_random_uuid(),
    -- Renewing does not move this, which is what bounds it.
    started_at     timestamptz not null,
    expires_at     timestamptz not null,
    -- A new choice of seats replaces the customer's hold, and never adds a second.
    primary key (performance_id, customer_id)
);

-- Eight characters that are easy to say on the phone. Multiplying by an odd number permutes the
-- 40-bit numbers, so references never collide and neighbours look unrelated. They are not secret.
create sequence booking_number;
create function next_booking_reference() returns text language plpgsql as $$
declare
    mixed bigint := nextval('booking_number')::numeric * 679535556991 % 1099511627776;
    reference text := '';
begin
    for place in 0..7 loop
        reference := substr('0123456789ABCDEFGHJKMNPQRSTVWXYZ', (mixed >> 5 * place & 31)::int + 1, 1) || reference;
    end loop;
    return reference;
end $$;

create table booking (
    id             uuid primary key,
    -- What a customer quotes to staff, so it names one booking.
    reference      text not null unique default next_booking_reference(),
    performance_id uuid not null references performance,
    -- Null for a sale at the desk.
    customer_id    uuid references account,
    name           text not null,
    email          text,
    phone          text,
    note           text,
    -- The channel that brought the customer. It comes from an address, so it may name none, and has no foreign key.
    channel_id     bigint,
    -- Name, address and phone as staff typed them, folded so that case and width do not matter. Null
    -- while they are the customer's account's, so that a booking online pays for no index of them.
    search_text    text,
    -- When the person was taken out of it.
    erased_at      timestamptz,
    created_at     timestamptz not null default now()
);
create index on booking (customer_id, performance_id);
create index on booking (performance_id, customer_id);
create index on booking using gin (search_text gin_trgm_ops) with (fastupdate = off) where search_text is not null;
create index on booking (channel_id) where channel_id is not null;

create table ticket (
    id             uuid primary key,
    booking_id     uuid not null references booking,
    performance_id uuid not null references performance,
    seat_id        bigint not null references seat,
    -- Both as they were at the sale.
    category       text not null,
    price          bigint not null check (price >= 0),
    -- What the QR code holds, so it names one ticket. It is not hashed, because a ticket can be printed again.
    secret         text not null unique,
    checked_in_at  timestamptz,
    cancelled_at   timestamptz
);
create index on ticket (booking_id);

-- This is what stops a seat from being sold twice, even if all application code is wrong.
create unique index one_live_ticket_per_seat on ticket (performance_id, seat_id) where cancelled_at is null;

-- The secret in a mailed link to the tickets of a booking that has no account.
create table ticket_link (
    hash       bytea primary key,
    booking_id uuid not null references booking
);
create index on ticket_link (booking_id);

-- Stored with its booking, so a refused order uses up no key.
create table idempotency_key (
    account_id  uuid not null,
    key         text not null,
    -- A hash of the request, which tells a resend from another order under the same key.
    fingerprint bytea not null,
    booking_id  uuid not null references booking,
    created_at  timestamptz not null default now(),
    -- A resend cannot book twice, and one caller's key is nothing to another.
    constraint one_booking_per_key_and_caller primary key (account_id, key)
);
