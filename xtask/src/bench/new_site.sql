-- As on a site's first day: nothing sold, and statistics that say so.
truncate booking, audit_entry, job cascade;
update stock set state = 'free' where state = 'booked';
vacuum analyze;
