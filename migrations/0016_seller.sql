-- Who sells, as the law has a shop say.

create table seller (
    -- There is one seller, so this admits one row. There is none until an admin has filled it in.
    only_row       boolean primary key default true check (only_row),
    name           text not null,
    address        text not null,
    phone          text not null,
    email          text not null,
    responsible    text not null,
    -- T and 13 digits. With it, a receipt is a qualified invoice.
    invoice_number text,
    version        integer not null default 1
);

-- What an admin has written on one of the seller's pages.
create table legal_page (
    name         text primary key check (name in ('seller', 'terms', 'privacy')),
    text         text not null,
    translations jsonb not null,
    version      integer not null default 1
);

-- A receipt, or the statement of a refund, as it was issued.
create table receipt (
    booking_id uuid not null references booking,
    -- From 1, over all of the booking's documents.
    number     integer not null check (number > 0),
    -- Null for a receipt.
    refund_id  uuid references refund,
    -- Whom it is made out to. Null once the booking is erased, which is all that ever changes here.
    name       text,
    document   jsonb not null,
    -- The booking's latest row at that time. It tells which money left the booking afterwards.
    ledger_id  bigint not null,
    issued_at  timestamptz not null default now(),
    primary key (booking_id, number)
);
