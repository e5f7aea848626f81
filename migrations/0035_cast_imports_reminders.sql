-- Cast members' links, bookings that began elsewhere, and the reminder on the day before.

-- A cast member is a channel of a show, with a private page. Staff hand its address on, so they can read it again.
alter table channel
    add column cast_secret text constraint one_page_per_secret unique,
    add constraint a_cast_member_is_in_a_show check (cast_secret is null or show_id is not null);

-- Money that was taken before the booking came here. It was in nobody's till.
alter type tender add value 'elsewhere';

-- How a booking stood in the sheet that it came from, so that it is known when it comes again.
create table imported_booking (
    booking_id     uuid primary key references booking,
    -- The booking may since have moved, and this date been removed.
    performance_id uuid not null,
    -- Folded.
    old_reference  text,
    -- Digests: of its lines, and of its name, address and phone number, the name first. Erased with the customer.
    contents       text,
    likeness       text[] not null,
    -- Staff asked for its customer to be mailed.
    is_mailed      boolean not null
);

-- A sheet that has been read, kept for a day while its uploader looks it over.
create table booking_upload (
    id         uuid primary key,
    account_id uuid not null references account on delete cascade,
    -- JSON, as text, because a cell may hold a character that jsonb cannot.
    sheet      text not null,
    created_at timestamptz not null default now()
);

alter table site add column sends_reminders boolean not null default true;
-- A reminder says what is due, and bookings from before the ledger show no payment until staff record it.
update site set sends_reminders = false where exists (select from booking);

-- The reminders of this date, for this start, have been queued.
create table reminded (
    performance_id uuid not null references performance on delete cascade,
    starts_at      timestamptz not null,
    primary key (performance_id, starts_at)
);

-- A reminder or a confirmation that is refused says nothing of whether an earlier announcement arrived.
create or replace trigger ring_instead after update of dead_at on job for each row
when (new.bulk and old.dead_at is null and new.dead_at is not null
      and new.payload ->> 'kind' not in ('reminder.v1', 'booking_confirmed.v1'))
execute function ring_instead();
