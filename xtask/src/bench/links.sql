insert into link (code, spelling, target, host_key, permanent, forward_query, title, tags, imported_clicks, created_at)
select code, code, 'https://example.com/tour/' || number, 'moc.elpmaxe.', false, false, '', '{}', 0,
       now() - make_interval(secs => :links - number)
from generate_series(1, :links) as number, concat('link-', lpad(number::text, 8, '0')) as code;
