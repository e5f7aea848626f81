set search_path = public;

-- kv and cache remember a later time than the backup's. Under a new id, none of that is found.
update site set id = default;

-- Bookings made since the backup are gone, but their references were mailed, and must name no other.
select setval('booking_number', nextval('booking_number') + 1000000);

-- These go by the transaction ids of the server that was backed up.
delete from link_change;

analyze;
