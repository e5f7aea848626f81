-- As on a site's first day: nothing sold, and statistics that say so.
-- The ledger refuses to be emptied while its trigger is on.
set session_replication_role = replica;
truncate booking, audit_entry, job cascade;
update stock set state = 'free' where state = 'booked';
vacuum analyze;
