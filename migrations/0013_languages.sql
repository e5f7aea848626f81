-- Languages: the site's own, shows in several, and stored sentences as data that is worded when it is read.

-- For a reader who has stated none.
alter table site add column language text not null default 'en';

-- Each is by language code. The plain column is for a language that has no translation.
alter table show
    add column title_translations jsonb not null default '{}',
    add column description_translations jsonb not null default '{}';

-- Decodes as `Translated`.
create function translated(plain text, translations jsonb) returns jsonb language sql stable parallel safe
return jsonb_build_object('text', plain, 'translations', translations);

alter table plan_upload alter column warnings type jsonb using to_jsonb(warnings);

-- What an audit entry is found by: every text and number in its values.
create function texts_in(stored jsonb) returns text language sql immutable parallel safe
return jsonb_path_query_array(stored, 'strict $.** ? (@.type() == "string" || @.type() == "number")')::text;

create function pg_temp.action_name(sentence text) returns text language sql immutable
return case sentence
    when 'Added a link' then 'added-channel'
    when 'Issued an API token' then 'issued-token'
    when 'Revoked an API token' then 'revoked-token'
    when 'Invited to the staff' then 'invited-staff'
    when 'Released seats' then 'released-block'
    when 'Sent the mail again' then 'resent-mail'
    when 'Set a new password' then 'set-password'
    else regexp_replace(lower(sentence), ' ((a|an|the) )?', '-', 'g')
end;

create function pg_temp.message(id text, arguments jsonb = '{}') returns jsonb language sql stable
return jsonb_build_object('message', id, 'values', arguments);

create function pg_temp.subject(action text, subject text) returns jsonb language sql stable
return case
    when action in ('Added hosts', 'Removed a host', 'Changed the link settings') or subject = 'Deleted account'
        then pg_temp.message(replace(lower(subject), ' ', '-'))
    when action = 'Imported links' and subject ~ '^\d'
        then pg_temp.message('count-links', jsonb_build_object('count', regexp_replace(subject, '\D', '', 'g')::bigint))
    else to_jsonb(subject)
end;

-- The values that were one of a few words. Any other stays the text that it was.
create function pg_temp.value(field text, value text) returns jsonb language sql stable
return case
    when field = 'Status' and value in ('draft', 'published', 'paused', 'cancelled')
        then pg_temp.message('performance-status', jsonb_build_object('status', value))
    when field = 'Status' and value in ('active', 'disabled', 'malicious') then pg_temp.message('link-' || value)
    when field = 'Who may make links' then pg_temp.message('link-makers-' || value)
    when field = 'Role' and value <> '' then pg_temp.message('role', jsonb_build_object('role', value))
    when field in ('Count clicks', 'Forwards the query', 'Needs a confirmed address', 'Permanent', 'Refuses single gaps')
         and value in ('true', 'false')
        then pg_temp.message(case value when 'true' then 'yes' else 'no' end)
    when field in ('Limit', 'Waiting room') and value = 'none' then pg_temp.message('none')
    else to_jsonb(value)
end;

-- Under some actions, the field was a channel's name or a list of seats.
create function pg_temp.change(action text, field text, change jsonb) returns jsonb language sql stable
return case
    when action in ('Added a link', 'Blocked seats', 'Released seats')
         or action = 'Changed a plan' and field not in ('Seats', 'Removed')
        then change || jsonb_build_object('field', 'other', 'of', field)
    when field like 'Price of %' then change || jsonb_build_object('field', 'price', 'of', substr(field, 10))
    else jsonb_build_object('field', replace(lower(field), ' ', '-'),
                            'from', pg_temp.value(field, change ->> 'from'), 'to', pg_temp.value(field, change ->> 'to'))
end;

create function pg_temp.changes(action text, changes jsonb) returns jsonb language sql stable
return (select coalesce(jsonb_agg(pg_temp.change(action, change ->> 'field', change) order by place), '[]')
        from jsonb_array_elements(changes) with ordinality as each (change, place));

-- One statement, so the table is written once and leaves no dead rows.
alter table audit_entry
    alter column action type text using pg_temp.action_name(action),
    alter column subject type jsonb using pg_temp.subject(action, subject),
    alter column changes type jsonb using pg_temp.changes(action, changes);
