create or replace trigger moved before insert or update on link_request execute function refuse_moved_links();
create or replace trigger moved before insert or update on link execute function refuse_moved_links();
create or replace trigger moved before insert or update on link_click execute function refuse_moved_links();
create or replace trigger copying after insert or delete on host_rule for each row execute function note_host_rule();

-- A place in PostgreSQL means nothing to Cassandra, so a sweep that is under way begins again.
update host_rule set swept_to = '' where not swept and swept_to <> '';
update link_move set finished_at = now();
