-- One record for each person, with or without an account; records that staff have merged; and consent to news.

-- As it is dialled in Japan, without any remark that follows it.
create function phone_digits(phone text) returns text language sql immutable strict parallel safe
return regexp_replace(substring(domestic(phone) from '[0-9][0-9 ().ー‐-―−-]*'), '[^0-9]', '', 'g');

-- What a record is found by: a word of a query is the start of one of these. Trigrams cannot find 田中 or さと, and a
-- sale would have to write three times as many.
create function customer_keys(name text, reading text, email text, phone text, tags text[]) returns tsvector
    language sql immutable parallel safe
return array_to_tsvector(array(
    select left(key, 40) from (
        select substr(folded, generate_series(1, length(folded)))
        from unnest(array[search_key(name), search_key(reading)]) as folded
        union all select search_key(email)
        union all select regexp_split_to_table(email, '[^a-z0-9]+')
        union all select right(digits, unnest(array[4, 8, 40])) from phone_digits(phone) as digits
        union all select search_key(tag) from unnest(tags) as tag
    ) as keys (key) where key <> ''));

-- Null if it asks for nothing. A phone number is one word, however it is spaced. Fewer than four digits would be the
-- start of nearly every one, and are left out.
create function customer_query(typed text, ending text) returns tsquery language sql immutable strict parallel safe
return (select string_agg(quote_literal(left(key, 40)) || ending, ' & ')::tsquery
        from domestic(typed) as query,
             unnest(case when query ~ '^[0-9\s().ー‐-―−-]*$' then array[query]
                         else (regexp_split_to_array(query, '\s+'))[:12] end) as word,
             search_key(word) as key
        where key !~ '^[0-9]{0,3}$');

create table customer (
    -- An account's record has the account's id. One that a sale at the desk made has that booking's.
    id           uuid primary key,
    has_account  boolean not null default false,
    name         text not null,
    reading      text,
    email        text,
    phone        text,
    notes        text not null default '',
    tags         text[] not null default '{}',
    search_keys  tsvector not null generated always as (customer_keys(name, reading, email, phone, tags)) stored,
    -- Records that share one of these may be one person's.
    likeness     text[] not null generated always as (array_remove(array[
                     email,
                     substring(phone_digits(phone) from '.{7,}'),
                     nullif(search_key(name), '') || ' ' || coalesce(search_key(reading), '')], null)) stored,
    -- Staff have found that it is the same person as this one, which is itself merged into none.
    merged_into  uuid,
    -- The one that they merged it with, which may have been merged further since. Undoing that takes this one along.
    merged_via   uuid references customer,
    -- The record that stands for all of this person's.
    person_id    uuid not null generated always as (coalesce(merged_into, id)) stored,
    version      integer not null default 1,
    created_at   timestamptz not null default now(),
    -- When staff last wrote in it. It is kept for the site's period from then, even with no booking.
    written_at   timestamptz,
    constraint a_merge_has_both_ends check ((merged_into is null) = (merged_via is null) and merged_into <> id)
);

-- Of a sale at the desk, unless it was to nobody. A booking online is in its account's record, and pays for no index.
alter table booking add column record_id uuid;

insert into customer (id, has_account, name, reading, email, phone, created_at)
select id, true, name, reading, email, phone, created_at from account where email is not null;

-- Only the parts of one order share a record. Whether two orders are one person's is for staff to say.
update booking set record_id = first
from (select id, first_value(id) over (partition by coalesce(split_from, id), name, reading, email, phone order by id) as first
      from booking where customer_id is null and erased_at is null) as sale
where booking.id = sale.id;
insert into customer (id, name, reading, email, phone, created_at)
select id, name, reading, email, phone, created_at from booking where record_id = id;

alter table booking add constraint a_booking_names_a_record foreign key (record_id) references customer;
create index on booking (record_id) where record_id is not null;

create index customer_search on customer using gin (search_keys, likeness) with (fastupdate = off);
create index on customer (person_id);
create index on customer (merged_via) where merged_via is not null;

create function follow_account() returns trigger language plpgsql as $$
begin
    insert into customer (id, has_account, name, reading, email, phone)
    values (new.id, true, new.name, new.reading, new.email, new.phone)
    on conflict (id) do update set name = new.name, reading = new.reading, email = new.email, phone = new.phone;
    return null;
end $$;
-- The automation account and closed ones have no address.
create trigger has_a_record after insert or update of name, reading, email, phone on account
for each row when (new.email is not null) execute function follow_account();

-- A record, and those that were merged with it or with one of them. Without `past_accounts`, it stops at any other
-- account's: staff's word does not open one account to another.
create function branch_of(record uuid, past_accounts boolean) returns uuid[] language sql stable
return array(
    with recursive branch as (
        select record as id
        union all
        select customer.id from branch join customer on merged_via = branch.id where past_accounts or not has_account)
    table branch);

create view customer_booking as
select record_id, id as booking_id from booking where record_id is not null
union all
select customer_id, id from booking where customer_id is not null and record_id is null;

-- Staff have said that these are not the same person. Each pair is here both ways round.
create table different_people (
    one_id   uuid not null references customer on delete cascade,
    other_id uuid not null references customer on delete cascade,
    primary key (one_id, other_id)
);
create index on different_people (other_id);

-- For each record, the other people who have one that resembles it.
create view lookalike as
select one.id as record_id, one.person_id, other.person_id as other_id
from customer as one, lateral (select person_id from customer where likeness && one.likeness offset 0) as other
where other.person_id <> one.person_id
  and not exists (
      select from customer as mine join different_people on one_id = mine.id join customer as theirs on theirs.id = other_id
      where mine.person_id = one.person_id and theirs.person_id = other.person_id offset 0);

create type consent_source as enum ('sign_up', 'checkout', 'account', 'desk');

-- Each time that someone said yes or no to news.
create table consent (
    id          bigint generated always as identity primary key,
    customer_id uuid not null references customer on delete cascade,
    -- The address that it was said of.
    email       text not null,
    is_given    boolean not null,
    source      consent_source not null,
    -- The member of staff who was told, if one was.
    staff_id    uuid references account,
    at          timestamptz not null default now()
);
create index on consent (customer_id);
create index on consent (email);

-- A yes, for an address that its record still has, after which that person has not said no.
create view standing_consent as
select consent.id, customer_id, person_id, consent.email, source, at,
       (select confirmed_at is not null from account where account.id = customer_id) is not false as is_confirmed
from consent join customer on (customer.id, customer.email) = (customer_id, consent.email)
where is_given and not exists (
    select from customer as theirs join consent as later on later.customer_id = theirs.id
    where theirs.person_id = customer.person_id and not later.is_given and later.id > consent.id);

-- Those that a record's person can withdraw: their own, and any other record's for their address. An account has an
-- address only once it has confirmed it.
create function consents_of(record uuid) returns bigint[] language sql stable
return array(
    with theirs as (select id, email from customer where person_id = (select person_id from customer where id = record))
    select id from standing_consent where customer_id = any(array(select id from theirs))
    union
    select id from standing_consent
    where is_confirmed and email = any(array(
        select theirs.email from theirs left join account using (id) where account.id is null or confirmed_at is not null)));

-- No account, booking or consent is left to keep them for, and staff have not written in their records of late.
create view expired_person as
select id from customer as person
where merged_into is null and not has_account and not exists (select from booking where record_id = person.id)
  and not exists (
      select from customer
      where person_id = person.id
        and (written_at > now() - make_interval(days => (select keep_days from site))
             or exists (select from booking where record_id = customer.id)
             or exists (select from standing_consent where customer_id = customer.id)));
