-- Short links, their clicks, and the defences against their abuse.

create type link_makers as enum ('staff', 'confirmed', 'anyone');

create table link_policy (
    -- There is one policy, so this admits one row.
    only_row     boolean primary key default true check (only_row),
    -- Keys the permutation that turns ids into codes. Made once, here.
    code_key     bytea not null default uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()),
    makers       link_makers not null default 'confirmed',
    count_clicks boolean not null default true
);
insert into link_policy default values;

-- Each process draws its Snowflake worker number from this.
create sequence link_worker minvalue 0 maxvalue 1023 cycle;

create type link_status as enum ('active', 'disabled', 'malicious');

-- `code` leads every unique key here and in the click tables, and never changes, so they can be sharded by it.
create table link (
    -- Folded: NFKC, in lower case. No link is ever deleted, so no code is given out twice.
    code            text collate "C" primary key,
    -- The code as it was given, for showing.
    spelling        text not null,
    target          text not null,
    -- The target's host backwards, after a dot, so that a host and its subdomains are one range.
    host_key        text collate "C" not null,
    status          link_status not null default 'active',
    permanent       boolean not null,
    forward_query   boolean not null,
    expires_at      timestamptz,
    -- Rises with each change, so that an older copy can always be told from a newer.
    version         bigint not null default 1,
    -- Null: managed by staff.
    owner_id        uuid references account,
    title           text not null,
    tags            text[] not null,
    -- Those that it had before an import brought it here.
    imported_clicks bigint not null,
    created_at      timestamptz not null
);
create index on link (owner_id, created_at, code);
create index on link (created_at, code);
create index on link (host_key);

-- The kill switch. Every app follows this table, and distrusts any older copy of a link that it lists.
create table link_change (
    code           text not null,
    version        bigint not null,
    -- Followers go by this, because rows do not become visible in the order of any timestamp or serial.
    transaction_id bigint not null default pg_current_xact_id()::text::bigint,
    at             timestamptz not null default now()
);
create index on link_change (transaction_id);

-- The idempotency keys of making links.
create table link_request (
    -- A hash of the account, or of the network address of someone who is signed out.
    caller      bytea not null,
    key         text not null,
    fingerprint bytea not null,
    -- Null only inside the transaction that makes the link.
    code        text,
    created_at  timestamptz not null default now(),
    -- A resend cannot make a second link.
    constraint one_link_per_key_and_caller primary key (caller, key)
);

create type click_device as enum ('desktop', 'phone', 'tablet', 'bot');

-- Totals only: no address, and no single visit.
create table link_click (
    code     text collate "C" not null,
    day      date not null,
    referrer text not null,
    device   click_device not null,
    clicks   bigint not null,
    primary key (code, day, referrer, device)
);

-- Makes a batch safe to deliver twice.
create table link_click_batch (
    code       text collate "C" not null,
    batch_id   uuid not null,
    applied_at timestamptz not null default now(),
    primary key (code, batch_id)
);
create index on link_click_batch (applied_at);

create type host_list as enum ('allow', 'deny');

-- A host, with its subdomains, that links may or may not lead to.
create table host_rule (
    list     host_list not null,
    host_key text collate "C" not null,
    -- A deny rule is swept once the links that existed before it are disabled.
    swept    boolean not null,
    primary key (list, host_key)
);
create index on host_rule (host_key) where not swept;

-- A report of abuse. Answering it deletes it.
create table link_report (
    code       text collate "C" not null references link,
    reason     text not null,
    created_at timestamptz not null default now(),
    -- A report that is sent twice is one report.
    primary key (code, reason)
);

-- A way that people hear of a performance, such as a flyer, with a link of its own.
create table channel (
    id             bigint generated always as identity primary key,
    performance_id uuid not null references performance,
    name           text not null,
    code           text collate "C" not null,
    -- A form that is sent twice makes one channel.
    unique (performance_id, name)
);
