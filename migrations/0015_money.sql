-- Ticket types, discount codes, fees and tax; payments and refunds; and the ledger.

create type payment_method as enum ('door', 'card', 'konbini');

alter table performance
    add column payment_methods payment_method[] not null default '{door}',
    -- In minor units, as every amount here is.
    add column ticket_fee bigint not null default 0 check (ticket_fee >= 0),
    add column order_fee bigint not null default 0 check (order_fee >= 0),
    -- In hundredths of a percent, as every rate here is. Null: the usual one for its currency.
    add column tax_rate integer check (tax_rate between 0 and 10000),
    -- Null: that of its tickets.
    add column fee_tax_rate integer check (fee_tax_rate between 0 and 10000),
    -- What the house keeps of each paid ticket that a customer cancels. Null: all of it.
    add column cancel_fee bigint default 0 check (cancel_fee >= 0);

-- Null: the same as in advance.
alter table price add column on_the_day bigint check (on_the_day >= 0);

-- A type besides the standard one, whose prices are in `price`.
create table ticket_type (
    performance_id uuid not null references performance on delete cascade,
    name           text not null,
    position       integer not null,
    -- Null: no limit. Whoever sells one of a limited type locks this row first.
    max_tickets    integer check (max_tickets > 0),
    desk_only      boolean not null,
    door_note      text not null,
    primary key (performance_id, name)
);

create table ticket_type_price (
    performance_id uuid not null,
    ticket_type    text not null,
    category       text not null,
    amount         bigint not null check (amount >= 0),
    on_the_day     bigint check (on_the_day >= 0),
    primary key (performance_id, ticket_type, category),
    foreign key (performance_id, ticket_type) references ticket_type on delete cascade
);

-- Whoever uses a code locks its row first, and then counts its bookings.
create table discount_code (
    id                    uuid primary key,
    -- As staff typed it.
    code                  text not null,
    -- In one case and width, and without spaces or hyphens.
    folded                text not null constraint one_discount_per_code unique,
    -- Off the whole order, in this currency.
    amount                bigint check (amount > 0),
    currency              text not null,
    percent               integer check (percent between 1 and 100),
    -- It is good for these shows and these dates. If both are empty, it is good for all.
    shows                 uuid[] not null default '{}',
    performances          uuid[] not null default '{}',
    max_uses              integer check (max_uses > 0),
    max_uses_per_customer integer check (max_uses_per_customer > 0),
    is_active             boolean not null default true,
    version               integer not null default 1,
    created_at            timestamptz not null default now(),
    constraint an_amount_or_a_percentage check ((amount is null) <> (percent is null))
);

alter table booking
    add column payment_method payment_method not null default 'door',
    -- When it expires, if it still awaits payment.
    add column pay_by timestamptz,
    -- When it was confirmed, if it had to wait for that. It became a sale only then.
    add column confirmed_later_at timestamptz,
    -- It was cancelled while it still awaited payment, and so was never a sale.
    add column is_withdrawn boolean not null default false,
    -- Its fee as an order. It is charged while any of its tickets is live.
    add column fee bigint not null default 0,
    add column fee_tax_rate integer not null default 0,
    -- The performance's, as it was at the sale.
    add column cancel_fee bigint default 0,
    add column discount_code_id uuid references discount_code,
    -- The code's, as it was at the sale. Null if it took off an amount.
    add column discount_percent integer,
    add constraint waiting_for_payment_ends check (status <> 'awaiting_payment' or pay_by is not null);
create index on booking (pay_by) where status = 'awaiting_payment';
create index on booking (confirmed_later_at) where confirmed_later_at is not null;
create index on booking (discount_code_id, customer_id) where discount_code_id is not null;

-- One row for each order that has a live booking. A part of it that has moved to another date is the same use.
create view code_use as
select distinct discount_code_id, coalesce(split_from, id) as order_id, customer_id from booking
where discount_code_id is not null and status in ('awaiting_payment', 'confirmed');

-- All as they were at the sale. The ticket costs its price, less its discount, plus its fee.
alter table ticket
    -- Null: the standard type.
    add column ticket_type text,
    add column discount bigint not null default 0,
    add column fee bigint not null default 0,
    add column tax_rate integer not null default 1000;
create index on ticket (performance_id, ticket_type) where ticket_type is not null and cancelled_at is null;

-- Tickets that were sold in yen get Japan's consumption tax from that default, with no rewriting of the table.
alter table ticket alter column tax_rate set default 0;
update ticket set tax_rate = 0 from performance where performance.id = performance_id and currency <> 'JPY';

create type checkout_status as enum ('starting', 'open', 'voucher', 'paid', 'closed');

-- One visit to the provider's payment page. The row is committed before the provider is asked for a session, and its
-- id is that call's idempotency key.
create table checkout (
    id             uuid primary key,
    booking_id     uuid not null references booking,
    method         payment_method not null check (method <> 'door'),
    amount         bigint not null check (amount > 0),
    currency       text not null,
    -- Once its address has been given out, 'closed' only on the provider's word that it can no longer be paid.
    status         checkout_status not null default 'starting',
    session_id     text unique,
    payment_intent text unique,
    -- The payment page, and later a konbini's voucher.
    url            text,
    -- Of a voucher, which cannot be withdrawn before then.
    lapses_at      timestamptz,
    -- The buyer chose the door while the provider could not be asked to close it.
    is_given_up    boolean not null default false,
    -- When the worker next asks the provider about it. Null once it is paid or closed.
    check_at       timestamptz default now() + interval '30 seconds',
    created_at     timestamptz not null default now()
);
-- This is what lets at most one session be paid, whatever tabs are open.
create unique index one_live_checkout_per_booking on checkout (booking_id) where status in ('starting', 'open', 'voucher');
create index on checkout (booking_id);
create index on checkout (check_at) where check_at is not null;

create type tender as enum ('cash', 'terminal', 'transfer', 'card', 'konbini');

-- Money that came in. What is left of it is in the ledger.
create table payment (
    id             uuid primary key,
    booking_id     uuid not null references booking,
    tender         tender not null,
    amount         bigint not null check (amount > 0),
    -- The provider's name for it. Null for money that staff took.
    payment_intent text constraint one_payment_per_intent unique,
    created_at     timestamptz not null default now(),
    constraint online_money_has_an_intent check ((payment_intent is not null) = (tender in ('card', 'konbini')))
);

create type refund_status as enum ('requested', 'pending', 'requires_action', 'succeeded', 'failed');

-- Money that goes back. It enters the ledger when it is decided, and a failure takes it out again with a new row.
create table refund (
    id          uuid primary key,
    booking_id  uuid not null references booking,
    payment_id  uuid not null references payment,
    -- The payment's, unless staff paid it back by hand in another way.
    tender      tender not null,
    amount      bigint not null check (amount > 0),
    -- 'requested' until the provider is known to have it.
    status      refund_status not null,
    -- With the row's id, that call's idempotency key. It goes up when a key only replays a failure.
    key_number  integer not null default 1,
    provider_id text constraint one_refund_per_provider_id unique,
    -- As staff typed it, so it goes when the booking is erased.
    reason      text not null default '',
    -- When the worker next sends it, or asks about it. Null once it has ended.
    check_at    timestamptz,
    created_at  timestamptz not null default now()
);
create index on refund (booking_id);
create index on refund (payment_id);
create index on refund (check_at) where check_at is not null;

create type ledger_kind as enum ('sale', 'cancellation', 'fee', 'payment', 'refund');
create type ledger_cause as enum (
    'order', 'cancelled', 'cancel_fee', 'performance_cancelled', 'expired', 'exchange', 'goodwill', 'dispute', 'correction');

-- For each booking: sales + cancellations + fees - payments + refunds = what is due. A cancellation is negative, and
-- so is a row that undoes another. Nothing here names a customer, so erasing one changes no row.
create table ledger (
    id             bigint generated always as identity primary key,
    at             timestamptz not null default now(),
    booking_id     uuid not null references booking,
    -- The booking's at that time.
    performance_id uuid not null,
    kind           ledger_kind not null,
    cause          ledger_cause not null,
    amount         bigint not null,
    currency       text not null,
    -- Of a charge.
    ticket_id      uuid,
    -- The ticket's at that time.
    seat_id        bigint,
    tax_rate       integer,
    -- What was taken off a ticket's price to make the amount, with the same sign.
    discount       bigint,
    -- Of money.
    tender         tender,
    payment_id     uuid,
    refund_id      uuid,
    -- The member of staff who did it, if one did.
    staff_id       uuid,
    constraint a_row_is_a_charge_or_money check (
        case when kind in ('payment', 'refund') then tender is not null and payment_id is not null and tax_rate is null
             else tender is null and payment_id is null and tax_rate is not null end)
);
create index on ledger (booking_id);
create index on ledger using brin (at) with (autosummarize = on);
create index on ledger (payment_id) where payment_id is not null;

create function due_change(ledger) returns bigint
    language sql immutable return case when $1.kind = 'payment' then -$1.amount else $1.amount end;

-- Charges, and payments less refunds. The difference is what is due.
create function balance(booking uuid) returns table (charged bigint, paid bigint) language sql stable
begin atomic
    select coalesce(sum(amount) filter (where payment_id is null), 0)::bigint,
           coalesce(-sum(due_change(ledger)) filter (where payment_id is not null), 0)::bigint
    from ledger where booking_id = booking;
end;

create function refuse_change() returns trigger language plpgsql as $$
begin
    raise exception 'the table % is only added to', tg_table_name;
end $$;
create trigger append_only before update or delete or truncate on ledger execute function refuse_change();

-- Nothing was recorded as paid before, so all that was sold is due.
insert into ledger (at, booking_id, performance_id, kind, cause, amount, currency, ticket_id, seat_id, tax_rate)
select at, booking_id, ticket.performance_id, kind::ledger_kind, cause::ledger_cause, amount, currency,
       ticket.id, seat_id, ticket.tax_rate
from ticket join booking on booking.id = booking_id join performance on performance.id = ticket.performance_id,
     lateral (values (booking.created_at, 'sale', 'order', price), (cancelled_at, 'cancellation', 'cancelled', -price))
         as change (at, kind, cause, amount)
where at is not null
order by at, kind, ticket.id;

create type concern_kind as enum (
    'pay_by_hand', 'refund_failed', 'dispute', 'stray_money', 'late_money', 'outside_refund', 'difference');

-- Something about money that staff must see.
create table concern (
    id          uuid primary key default gen_random_uuid(),
    kind        concern_kind not null,
    -- What it is about: the provider's id for a session, a refund or a dispute, or else the booking's.
    subject     text not null,
    booking_id  uuid references booking,
    amount      bigint not null,
    currency    text not null,
    -- A message, which is worded when it is read.
    detail      jsonb,
    created_at  timestamptz not null default now(),
    resolved_at timestamptz,
    -- Null if it ended by itself.
    resolved_by uuid references account,
    constraint one_concern_per_subject unique (kind, subject)
);
create index on concern (created_at) where resolved_at is null;
create index on concern (booking_id);

-- Staff may still have to reach its customer, so it is not erased yet.
create view unsettled_booking as
select booking_id as id from concern where resolved_at is null and booking_id is not null
union all
select booking_id from refund where check_at is not null;
