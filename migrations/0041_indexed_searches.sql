-- Searching millions of links and audit entries without reading them all.

-- What a link is found by, in either store. It is `search_text`, which takes ten times as long to say so of ASCII.
create function link_words(code text, target text, title text, tags text[]) returns text
language plpgsql immutable parallel safe as $$
declare
    words text := concat_ws(E'\n', code, target, title, array_to_string(tags, ''));
begin
    if octet_length(words) = length(words) then
        return regexp_replace(lower(words collate "C"), '[^a-z0-9\n]+', '', 'g');
    end if;
    return public.search_text(code, target, title, array_to_string(tags, ''));
end $$;

-- An index can serve a pattern, but not a list of them, so the first three are also asked for one by one. It is used
-- only if the code has the same collation here as there.
create function link_has_words(code text, target text, title text, tags text[], patterns text[])
returns boolean language sql immutable parallel safe
return patterns is not null
   and link_words(code collate "default", target, title, tags) like patterns[1]
   and (patterns[2] is null or link_words(code collate "default", target, title, tags) like patterns[2])
   and (patterns[3] is null or link_words(code collate "default", target, title, tags) like patterns[3])
   and (patterns[4] is null or link_words(code collate "default", target, title, tags) like all(patterns));

create index link_search on link using gin (link_words(code collate "default", target, title, tags) gin_trgm_ops);

-- Not an SQL function, whose body PostgreSQL would unfold again for every statement that writes an entry.
create function audit_words(subject jsonb, changes jsonb) returns text language plpgsql immutable parallel safe as $$
begin
    return public.search_key(public.texts_in(subject) || public.texts_in(changes));
end $$;

-- The entry of a sale is found through its booking, so that no sale pays for these.
alter table audit_entry add column words text generated always as
    (case when action <> 'booked' then audit_words(subject, changes) end) stored;
create index audit_search on audit_entry using gin (words gin_trgm_ops) where words is not null;
create index on audit_entry (action) where action <> 'booked';
