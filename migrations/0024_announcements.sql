-- What the ticket holders of some dates are told, which of them staff must ring, and the audit log by person.

create type announcement_kind as enum ('message', 'time_changed', 'postponed', 'transferred', 'cancelled');

create table announcement (
    id         uuid primary key,
    kind       announcement_kind not null,
    -- In order of id. One that has been removed since names nothing.
    dates      uuid[] not null,
    -- Both as the function `translated` makes them. Only a message has a subject.
    subject    jsonb,
    text       jsonb not null,
    -- The outside sellers who had seats then. Only they know their buyers.
    sellers    text[] not null,
    made_by    uuid not null references account,
    created_at timestamptz not null default now()
);

-- Each booking that was live then. Nothing of the person is copied, so erasing the booking is enough.
create table announcement_booking (
    announcement_id uuid not null references announcement,
    booking_id      uuid not null references booking,
    is_to_ring      boolean not null,
    was_refused     boolean not null default false,
    told_by         uuid references account,
    told_at         timestamptz,
    primary key (booking_id, announcement_id),
    constraint a_tick_has_who_and_when check ((told_by is null) = (told_at is null))
);
create index on announcement_booking (announcement_id, is_to_ring);

-- The lists to ring. Someone who has given up their seats need not hear of a change any more.
create view phone_call as
select announcement_id, booking_id, show_id, name, reading, phone, was_refused, told_by, told_at,
       name = '' and phone is null as is_anonymous
from announcement_booking join announcement on announcement.id = announcement_id,
     lateral (select name, reading, phone, booking.status, booking.erased_at, show_id
              from booking join performance on performance.id = performance_id
              where booking.id = booking_id offset 0) as booking
where is_to_ring and booking.erased_at is null
  and (kind = 'cancelled' or told_at is not null or booking.status in ('awaiting_payment', 'confirmed'));

-- Whoever's letter is given up on joins the list of the announcement that it was queued for, which is their latest
-- by then. They stay there when the dead letter is discarded.
create function ring_instead() returns trigger language plpgsql as $$
begin
    update announcement_booking set is_to_ring = true, was_refused = true
    where (booking_id, announcement_id) in (
        select distinct on (booking_id) booking_id, announcement_id
        from jsonb_array_elements_text(coalesce(new.payload -> 'bookings', jsonb_build_array(new.payload -> 'booking'))) as named
             join announcement_booking on booking_id = named::uuid
             join announcement on announcement.id = announcement_id
        where created_at <= new.created_at
        order by booking_id, created_at desc, announcement_id desc);
    return null;
end $$;

create trigger ring_instead after update of dead_at on job
for each row when (new.bulk and old.dead_at is null and new.dead_at is not null) execute function ring_instead();

-- The audit log by person. A booking online pays for neither index: its entry is found through the booking.
create index on audit_entry (actor_id, id) where actor_id is not null and action <> 'booked';
create index on account (role) where role <> 'customer';
