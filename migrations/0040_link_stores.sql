-- What PostgreSQL keeps for a site whose links are in Cassandra, or on their way there.

create table link_move (
    only_row         boolean primary key default true check (only_row),
    -- The last code that has been copied, and whether that was the last of all.
    copied_to        text collate "C" not null default '',
    is_copied        boolean not null default false,
    -- From then on the link tables here take no write.
    finished_at      timestamptz,
    -- The site's id when every host rule was last queued for copying. A restore gives the site another.
    hosts_copied_for uuid
);
insert into link_move default values;

-- What has changed since the move began. A move adds the triggers, so other sites do not pay for them.
create table link_to_move (
    id     bigint generated always as identity primary key,
    code   text collate "C" not null,
    -- With the idempotency key that made the link.
    caller bytea,
    key    text
);

create function note_link_to_move() returns trigger language plpgsql as $$
begin
    insert into link_to_move (code) values (new.code);
    return null;
end $$;

create function note_key_to_move() returns trigger language plpgsql as $$
begin
    insert into link_to_move (code, caller, key) select new.code, new.caller, new.key where new.code is not null;
    return null;
end $$;

create function refuse_moved_links() returns trigger language plpgsql as $$
begin
    raise object_not_in_prerequisite_state using message = 'the links have moved to Cassandra: set ZASEKI_LINK_STORE';
end $$;

-- Entries that were added or removed, until the worker has told Cassandra.
create table host_rule_to_copy (
    id       bigint generated always as identity primary key,
    list     host_list not null,
    host_key text collate "C" not null
);

create function note_host_rule() returns trigger language plpgsql as $$
begin
    insert into host_rule_to_copy (list, host_key) values (coalesce(new.list, old.list), coalesce(new.host_key, old.host_key));
    return null;
end $$;

-- How far the worker has got in each app's feed of follow-ups.
create table link_feed (
    id      uuid primary key,
    read_to bigint not null,
    read_at timestamptz not null default now()
);

-- Where the sweep of a host with many links has got to, as its store puts it.
alter table host_rule add column swept_to text not null default '';

alter table link_report drop constraint link_report_code_fkey;

-- A channel has no code until its link is made, which is after its own transaction.
create index on channel (id) where code = '';
