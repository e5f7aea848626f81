-- A booking's status, how its name is read, and the language of its mail.

create type booking_status as enum ('awaiting_payment', 'confirmed', 'cancelled', 'expired');

alter table booking
    -- Cancelled or expired once none of its tickets is live.
    add column status booking_status not null default 'confirmed',
    -- Lists are sorted by it.
    add column reading text,
    -- Null if the buyer stated none.
    add column language text;

update booking set status = 'cancelled'
where not exists (select from ticket where booking_id = booking.id and cancelled_at is null);
