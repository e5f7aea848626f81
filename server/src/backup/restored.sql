set search_path = public;

-- kv and cache remember a later time than the backup's. Under a new id, none of that is found.
update site set id = default;

-- Bookings made since the backup are gone, but their references were mailed, and must name no other.
select setval('booking_number', nextval('booking_number') + 1000000);

-- A lost channel's link may be in print, or in Cassandra, and must credit no other.
select setval('channel_id_seq', nextval('channel_id_seq') + 100000);

-- These go by the transaction ids of the server that was backed up.
delete from link_change;

-- The provider has gone on since the backup. A refund that waits here may have been sent, so it is looked for there
-- first, and the comparison that records later refunds is due at once. An older release's backup has neither.
select to_regclass('reconciling') is not null as takes_money \gset
\if :takes_money
    update refund set attempts = 1 where status = 'requested' and attempts = 0;
    update reconciling set due_at = now();
\endif

analyze;
