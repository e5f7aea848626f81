-- Telling other programs of orders, payments and check-ins.

create table webhook (
    id         uuid primary key,
    url        text not null constraint one_webhook_per_address unique,
    events     text[] not null,
    -- Signing needs the secret itself, so it cannot be kept as a hash.
    secret     text not null,
    -- One worker at a time sends to an address.
    busy_until timestamptz not null default now()
);

-- It has no foreign key, so that removing a webhook can never fail or hold up a sale. It names no person.
create table webhook_delivery (
    id           bigint generated always as identity primary key,
    webhook_id   uuid not null,
    -- The same in each attempt, and unlike any other after a restore too.
    message_id   uuid not null default gen_random_uuid(),
    event        text not null,
    booking_id   uuid not null,
    details      jsonb not null,
    happened_at  timestamptz not null default now(),
    -- Null once it has arrived, or has been given up.
    due_at       timestamptz default now(),
    attempts     integer not null default 0,
    -- Of the last attempt. An answer has a status, and its absence a cause.
    last_status  integer,
    last_failure text,
    has_arrived  boolean not null default false
);
create index on webhook_delivery (webhook_id, id);
create index on webhook_delivery (webhook_id, due_at) where due_at is not null;
create index on webhook_delivery (happened_at);

create function announce(event text, booking uuid, details jsonb default '{}', at timestamptz default now())
returns void language plpgsql as $$
begin
    insert into webhook_delivery (webhook_id, event, booking_id, details, happened_at)
    select id, event, booking, details, at from webhook where event = any(events);
end $$;

-- Triggers queue the deliveries, so they commit with the change, by whichever way it was made.

-- Each trigger asks this first, so a site without webhooks pays for one look at an empty table.
-- A transaction that enters what happened long ago keeps quiet with `set local zaseki.is_quiet = on`.
create function is_announcing() returns boolean language plpgsql stable as $$
begin
    return exists (select from webhook) and current_setting('zaseki.is_quiet', true) is distinct from 'on';
end $$;

create function announce_order() returns trigger language plpgsql as $$
begin
    if tg_op = 'INSERT' then
        perform announce('order.created', new.id);
    end if;
    if new.status <> 'awaiting_payment' then
        perform announce('order.' || new.status, new.id);
    end if;
    return null;
end $$;

create trigger announces_itself after insert on booking
for each row when (is_announcing()) execute function announce_order();
create trigger announces_its_status after update of status on booking
for each row when (new.status <> old.status and is_announcing()) execute function announce_order();

create function announce_change() returns trigger language plpgsql as $$
begin
    -- An account's details are changed under the same name.
    perform announce('order.changed', id) from booking where id = new.subject_id;
    return null;
end $$;

create trigger announces_a_change after insert on audit_entry for each row
when (new.action = any('{added-tickets, cancelled-tickets, changed-details, changed-group, moved-tickets, handed-on,
                         took-ticket-back}') and is_announcing())
execute function announce_change();

create function announce_money() returns trigger language plpgsql as $$
begin
    perform announce(
        case when new.kind = 'payment' and new.amount > 0 then 'payment.received'
             when new.kind = 'payment' then 'payment.undone'
             when new.amount > 0 then 'payment.refunded'
             else 'payment.refund_undone' end,
        new.booking_id,
        jsonb_build_object('payment_id', new.payment_id, 'amount', abs(new.amount), 'method', new.tender));
    return null;
end $$;

-- Money that only follows its tickets to another booking has not come or gone.
create trigger announces_money after insert on ledger for each row
when ((new.kind = 'refund' or new.kind = 'payment' and new.cause <> 'exchange') and is_announcing())
execute function announce_money();

create function announce_check_in() returns trigger language plpgsql as $$
begin
    perform announce(
        case when new.checked_in_at is null then 'ticket.check_in_undone' else 'ticket.checked_in' end,
        new.booking_id,
        jsonb_build_object('ticket_id', new.id),
        -- A door without a network reports its scans later.
        coalesce(new.checked_in_at, now()));
    return null;
end $$;

create trigger announces_a_check_in after update of checked_in_at on ticket
for each row when ((new.checked_in_at is null) <> (old.checked_in_at is null) and is_announcing())
execute function announce_check_in();
