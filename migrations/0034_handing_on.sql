-- Handing a ticket on to a friend, and the door without a network.

alter table performance add column allows_handing_on boolean not null default true;

-- The friend's name. The ticket has had a new secret since, which its buyer is not shown.
alter table ticket add column handed_to text;
create index on ticket using gin (search_key(handed_to) gin_trgm_ops) with (fastupdate = off) where handed_to is not null;

-- Tells a ticket's code from any other, and cannot be turned back into one.
create function code_hash(secret text) returns text language sql stable strict parallel safe
return left(encode(sha256(convert_to(secret, 'UTF8')), 'hex'), 32);

create table handover (
    id uuid primary key,
    ticket_id uuid not null references ticket on delete cascade,
    -- The one whose history tells of it. The ticket may since have been moved to another.
    booking_id uuid not null references booking on delete cascade,
    -- Of the friend's link, which the buyer is never shown. It opens only the ticket's secret, which is readable too.
    token text not null unique,
    -- Where the link was mailed, if it was.
    email text,
    -- If it was not: of the link that the buyer passes on. That shows no code. The first request to accept it gets the
    -- friend's link, and so does a repeat under the same key.
    offer_token text unique,
    accepted_key text,
    language text not null,
    -- Of the codes that this made void: the buyer's at once, and the friend's when the ticket was taken back.
    buyers_hash text not null unique,
    friends_hash text unique,
    created_at timestamptz not null default now(),
    taken_back_at timestamptz,
    constraint taking_back_voids_a_code check ((taken_back_at is null) = (friends_hash is null))
);
create unique index one_friend_per_ticket on handover (ticket_id) where taken_back_at is null;
create index on handover (ticket_id);
create index on handover (booking_id);
create index on handover (email) where email is not null;

-- Who checked it in, and the key of that request. A door whose answer was lost sends its scan again under that key.
-- No foreign key, since deleting any account would then read every ticket.
alter table ticket add column checked_in_by uuid, add column checked_in_key text;

create type scan_outcome as enum ('admitted', 'admitted_twice', 'cancelled', 'code_replaced', 'other_date', 'not_paid');

-- Someone whom a door let in while it was cut off.
create table late_scan (
    id uuid not null,
    ticket_id uuid not null references ticket on delete cascade,
    performance_id uuid not null references performance on delete cascade,
    sent_by uuid not null references account,
    scanned_at timestamptz not null,
    outcome scan_outcome not null,
    -- The check-in that the ticket had already.
    other_at timestamptz,
    other_by uuid,
    constraint a_scan_counts_once primary key (ticket_id, id)
);
create index on late_scan (performance_id, outcome);
