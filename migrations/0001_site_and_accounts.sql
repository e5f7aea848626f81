-- The site's settings, its accounts, and their tokens.

-- For finding part of a name. A database's owner may add it.
create extension if not exists pg_trgm;

create table site (
    -- There is one site, so this admits one row.
    only_row     boolean primary key default true check (only_row),
    -- Names this site's keys in kv, so that two sites can share one server.
    id           uuid not null default gen_random_uuid(),
    name         text not null default 'Zaseki',
    currency     text not null default 'JPY',
    contact      text not null default '',
    -- How long after its performance a booking keeps its customer's details.
    keep_days    integer not null default 365 check (keep_days > 0),
    -- What running the site costs, in minor units.
    monthly_cost bigint check (monthly_cost >= 0)
);
insert into site default values;

-- In rising order: each role may do all that the one before it may.
create type role as enum ('customer', 'door', 'operator', 'admin');

create table account (
    id                 uuid primary key,
    -- Stored in lower case, so one address is one account. The automation account and deleted ones have none.
    email              text constraint one_account_per_address unique,
    name               text not null,
    -- Name and address, folded so that case and width do not matter. Its bookings are found by this.
    search_text        text not null default '',
    -- Null until an invitation is taken up, and for the accounts that have no address.
    password_hash      text,
    role               role not null default 'customer',
    -- A session counts only while it carries this number. Raising it signs the account out everywhere.
    session_generation integer not null default 0,
    confirmed_at       timestamptz,
    disabled_at        timestamptz,
    created_at         timestamptz not null default now()
);
create index on account using gin (search_text gin_trgm_ops) with (fastupdate = off);

-- A bearer token, which acts as its account.
create table api_token (
    id         uuid primary key,
    account_id uuid not null references account,
    name       text not null,
    -- The token itself is never stored.
    hash       bytea not null unique,
    created_at timestamptz not null default now()
);

create type token_purpose as enum ('confirm_address', 'reset_password', 'first_admin');

-- The secret in a link that is mailed, or printed at the first start.
create table link_token (
    hash       bytea primary key,
    purpose    token_purpose not null,
    account_id uuid references account,
    expires_at timestamptz not null,
    -- Only the first admin's link is made before its account.
    constraint token_has_an_account check ((account_id is null) = (purpose = 'first_admin'))
);
create index on link_token (account_id);
