-- A seat that was sold after the backup is free again, and its buyer still holds a ticket. The desk sells before a sale
-- opens, so those dates are paused too.
do $$
declare
    paused uuid[] := array(select id from performance where status = 'published' and starts_at > now());
    -- The schema is still the backup's, which may be an older release's.
    present name[] := array(select attname from pg_attribute where attrelid = 'performance'::regclass);
begin
    update performance set status = 'paused' where id = any(paused);
    if 'version' = any(present) then
        update performance set version = version + 1 where id = any(paused);
    end if;
    if 'paused_at' = any(present) then
        update performance set paused_at = now() where id = any(paused);
    end if;
end $$;
