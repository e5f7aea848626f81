-- This site's copy of Web Risk's lists, and how far links have been compared with them.

create table threat_list (
    name        text primary key,
    -- Tells Web Risk what this copy holds. Empty asks for the whole list.
    token       bytea not null default '',
    next_update timestamptz not null default now(),
    updated_at  timestamptz not null default now()
);

-- The first 4 to 32 bytes of a listed address's hash.
create table threat_prefix (
    list       text not null,
    prefix     bytea not null,
    -- The update that brought it.
    generation bigint not null,
    primary key (list, prefix)
);
create index on threat_prefix (substring(prefix for 4));

-- Every link is compared with the prefixes that are new since it was last compared.
create table threat_sweep (
    only_row   boolean primary key default true check (only_row),
    -- Generations: the latest, the one that the sweep under way will reach, and the one that the last has reached.
    newest     bigint not null default 0,
    sweeping   bigint not null default 0,
    swept      bigint not null default 0,
    after_code text collate "C" not null default '',
    -- When it last got further, or was given work after having none.
    stepped_at timestamptz not null default now()
);
insert into threat_sweep default values;

-- New and changed links, until they have been compared with the whole lists.
create table link_to_screen (
    id        bigint generated always as identity primary key,
    code      text collate "C" not null,
    queued_at timestamptz not null default now()
);
