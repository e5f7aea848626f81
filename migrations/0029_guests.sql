-- Booking without an account.

alter table performance add column guests boolean not null default false;

alter table booking
    -- The guest who made it, an account with that role. They are its customer too, until a real account takes it over.
    add column guest_id uuid references account,
    -- A guest's, whose address nobody has shown to be theirs.
    add column is_unproved boolean not null default false;

-- The same for addresses that lead to one inbox. It is only for limits, and nothing is sent to it.
create function mailbox(email text) returns text language sql immutable strict parallel safe
return case when split_part(email, '@', 2) in ('gmail.com', 'googlemail.com')
            then replace(split_part(split_part(email, '@', 1), '+', 1), '.', '') || '@gmail.com'
            else split_part(split_part(email, '@', 1), '+', 1) || '@' || split_part(email, '@', 2) end;

create index on booking (guest_id) where guest_id is not null;
create index on booking (mailbox(email)) where guest_id is not null;

-- Guests who have asked for seats within the last day.
create table recent_guest (
    id      uuid primary key references account,
    -- A hash of the one that they first came from. It does not follow them, or moving would empty its count.
    network bytea not null,
    seen_at timestamptz not null default now()
);
create index on recent_guest (network);

-- Six digits. `random()` could be foretold, and the first bits of a UUID cannot.
create function new_booking_code() returns text language sql volatile
return lpad((('x' || left(gen_random_uuid()::text, 8))::bit(32)::bigint % 1000000)::text, 6, '0');

-- What a guest's booking keeps until its address is proved.
create table address_proof (
    booking_id  uuid primary key references booking,
    -- Readable, since a hash of six digits would hide nothing.
    code        text not null default new_booking_code(),
    times_sent  integer not null default 0,
    wrong_tries integer not null default 0,
    -- It becomes a consent only with the proof.
    wants_news  boolean not null
);

-- One that the API gave to the buyer opens the booking too, but says nothing about its address.
alter table ticket_link add column is_mailed boolean not null default true;

-- A guest is a customer once they have paid or proved their address. The proved bookings of an address share a record.
create function file_guest() returns trigger language plpgsql as $$
begin
    new.record_id := coalesce(
        (select customer.id from booking join customer on customer.id = record_id
         where guest_id is not null and mailbox(booking.email) = mailbox(new.email) and customer.email = new.email
           and not has_account and not booking.is_unproved and not new.is_unproved
         order by booking.id limit 1 for key share of customer),
        new.record_id);
    if new.record_id is null then
        insert into customer (id, name, reading, email, phone)
        values (new.id, new.name, new.reading, new.email, new.phone) on conflict (id) do nothing;
        new.record_id := new.id;
    end if;
    return new;
end $$;
create trigger guest_has_a_record before update of status, is_unproved on booking
for each row when (old.is_unproved and new.customer_id = new.guest_id and (not new.is_unproved or new.status = 'confirmed'))
execute function file_guest();
