-- A booking's status, how its name is read, and the language of its mail.

create type booking_status as enum ('confirmed', 'cancelled');

alter table booking
    -- Cancelled once none of its tickets is live.
    add column status booking_status not null default 'confirmed',
    -- Lists are sorted by it.
    add column reading text,
    -- Null if the buyer stated none.
    add column language text;

update booking set status = 'cancelled'
where not exists (select from ticket where booking_id = booking.id and cancelled_at is null);
