-- Safer defaults for short links, and what it takes to undo a deny entry and to judge a report.

-- A link on the theatre's own domain speaks for the theatre. A site keeps another setting only if an admin chose it.
alter table link_policy alter makers set default 'staff';
update link_policy set makers = 'staff'
where makers = 'confirmed'
  and not exists (select from audit_entry
                  where action = 'Changed the link settings' and changes @> '[{"field": "Who may make links"}]');

alter table link
    -- While the link is disabled: staff did that to someone else's link, so only staff can enable it.
    add column disabled_by_staff boolean not null default false,
    -- While the link is malicious only because its host is denied: the status that it gets back.
    add column status_before_denial link_status,
    -- An import brought links whose codes differ from this one's only in case. Each has the code 'folded:Spelling'.
    add column has_twins boolean not null default false;

-- Whether the deny list has this host, or a domain above it.
create function pg_temp.is_denied_host(key text) returns boolean language sql stable strict parallel safe
return exists (select from host_rule
               where list = 'deny'
                 and host_key = any(array(select left(key, size) from generate_series(1, length(key)) as size
                                          where substr(key, size, 1) = '.')));

create temporary table link_edit as
select audit_entry.id, at, actor_id, subject as spelling, change.field, change."from", change."to"
from audit_entry, jsonb_to_recordset(changes) as change (field text, "from" text, "to" text)
where action = 'Changed a link' and change.field in ('Status', 'Target');
create index on link_edit (spelling, id);

create temporary table last_switch as
select distinct on (spelling) spelling, actor_id, "to" from link_edit where field = 'Status' order by spelling, id desc;

update link set disabled_by_staff = true
from last_switch
where last_switch.spelling = link.spelling and "to" = 'disabled' and actor_id <> owner_id and status <> 'active';

-- The deny list raised a link's version and wrote no audit entry. A link that was imported as malicious is at version 1.
update link
set status_before_denial = coalesce(last_switch."to", 'active')::link_status
from link as marked left join last_switch using (spelling)
where link.code = marked.code and marked.status = 'malicious' and marked.version > 1
  and last_switch."to" is distinct from 'malicious' and pg_temp.is_denied_host(marked.host_key);

-- The hosts that an admin is about to deny, kept while they read how many links that stops.
create table host_draft (
    -- An admin's next draft replaces this one.
    account_id uuid primary key references account,
    id         uuid not null,
    -- One a line.
    host_keys  text not null
);

alter table link_report
    drop constraint link_report_pkey,
    add column id bigint generated always as identity primary key,
    -- Where the link led when it was reported.
    add column target text,
    -- A hash of the code and the sender, which tells one person's reports from another's.
    add column sender bytea;

update link_report
set target = coalesce((select "from" from link_edit
                       where spelling = link.spelling and field = 'Target' and at > link_report.created_at
                       order by id limit 1), link.target)
from link where link.code = link_report.code;

alter table link_report alter target set not null;

drop table link_edit, last_switch;

-- A report that is sent twice is one report.
create unique index one_report_per_sending
    on link_report (code, reason, md5(target), coalesce(sender, ''));

-- `search_patterns` as regular expressions. On ASCII text they need no `search_key`, which is fifty times as slow.
create function search_expressions(query text) returns text[] language sql immutable strict parallel safe
return array(select case when pattern = '-' then '^$'
                         else regexp_replace(btrim(pattern, '%'), '(.)(?=.)', '\1[^a-z0-9]*', 'g') end
             from unnest(search_patterns(left(query, 500))) as pattern);

-- A channel's link keeps its `via` when staff point it at another page.
alter table link
    -- Added to each target that it is given on the site itself.
    add column site_query text;
update link set site_query = 'via=' || channel.id from channel where channel.code = link.code;
