-- Groups with their quotes and invoices, and guest lists.

-- Where a group is asked to pay. Null: an invoice names no account.
alter table seller add column bank_account text;

create table group_booking (
    -- What the request's key stands for.
    id         uuid primary key,
    booking_id uuid not null unique references booking,
    -- For each seat but the free places. Null: the usual price of its category.
    price      bigint check (price >= 0)
);

create type paper_kind as enum ('quote', 'invoice');

-- As it was issued. Each replaces the one before it of its kind.
create table group_paper (
    booking_id uuid not null references booking,
    kind       paper_kind not null,
    number     integer not null check (number > 0),
    -- Whom it is made out to. Null once the booking is erased, which is all that ever changes here.
    name       text,
    document   jsonb not null,
    issued_at  timestamptz not null default now(),
    primary key (booking_id, kind, number)
);

-- One guest on a date's list. Erasing them deletes the row.
create table invitation (
    id             uuid primary key,
    performance_id uuid not null references performance on delete cascade,
    name           text not null,
    email          text,
    -- Such as their newspaper. For staff only.
    note           text,
    -- The most seats that they can ask for by themselves.
    allowance      integer not null check (allowance > 0),
    -- The start that their mail named, with its language and the staff's words. All null until they are invited.
    invited_for    timestamptz,
    language       text,
    words          text,
    -- How many are coming. 0 is a no.
    reply          integer check (reply >= 0),
    booking_id     uuid unique references booking
);
create index on invitation (performance_id);
create index on invitation (email);

-- The secret in the link with which a guest replies.
create table invitation_link (
    hash          bytea primary key,
    invitation_id uuid not null references invitation on delete cascade
);
create index on invitation_link (invitation_id);
