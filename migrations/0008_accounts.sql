-- What ends a token, what bounds the mail to a stranger, the keys of requests that create something,
-- and an account's reading, phone and language.

-- A token that acts as another account works only while this one is an admin.
alter table api_token add column issued_by uuid references account;
update api_token set issued_by = actor_id
from audit_entry where subject_id = api_token.id and action = 'Issued an API token';

create view working_token as
select api_token.id, hash, account_id, account.role
from api_token join account on account.id = account_id
where account.disabled_at is null
  and (issued_by is null or issued_by = account_id
       or (select role = 'admin' and disabled_at is null from account where id = issued_by));

-- A letter that a customer caused to be written to an address that nobody has confirmed.
create table unconfirmed_mail (
    job_key      text primary key,
    -- Hashed, because it outlasts the account: deleting one and opening another must not begin the count again.
    address_hash bytea not null,
    kind         text not null,
    -- Held back, because the address had had its few letters of this kind.
    withheld     boolean not null,
    created_at   timestamptz not null default now()
);
create index on unconfirmed_mail (address_hash, kind);

-- The idempotency key of a request that creates anything but a booking or a link.
create table creation_key (
    -- Nil for someone who is signed out.
    caller_id   uuid not null,
    key         text not null,
    -- A hash of the request, which tells a resend from another request under the same key.
    fingerprint bytea not null,
    -- What the request made, in any table.
    record_id   uuid not null,
    created_at  timestamptz not null default now(),
    primary key (caller_id, key)
);

alter table account
    -- How the name is read. Kana are stored as full-width katakana.
    add column reading text,
    add column phone text,
    -- Null until its owner has stated one.
    add column language text;

-- A deleted account has no name. What stands in its place is worded for each reader.
update account set name = '' where email is null and name = 'Deleted account';

-- With each Japanese phone number in it as it is dialled in Japan: "+81 90" is "090".
create function domestic(typed text) returns text language sql immutable strict parallel safe
return regexp_replace(normalize(typed, nfkc), '(?<!\S)\+81[\sー-]*(\(0\)|0)?[\sー-]*', '0', 'g');

-- What an account or a booking is found by. A query goes through `domestic` too.
create function person_search_text(name text, reading text, email text, phone text) returns text
    language sql immutable parallel safe
return search_text(name, reading, email, phone, nullif(domestic(phone), phone));

-- Where the link was sent. It works only while that is the account's address, which may change while the mail is written.
alter table link_token add column email text;

-- The page that someone was on their way to when they asked for a mailed link.
create table return_page (
    -- As in the job that sends the link.
    request    uuid primary key,
    path       text not null,
    created_at timestamptz not null default now()
);

-- An account took another address.
create table address_change (
    id         uuid primary key,
    account_id uuid not null references account,
    -- The old address, if it was confirmed. Any other may be a stranger's, and is not told.
    tell       text,
    created_at timestamptz not null default now()
);
create index on address_change (account_id);
