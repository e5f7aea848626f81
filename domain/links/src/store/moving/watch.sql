create or replace trigger moving after insert or update on link_request for each row execute function note_key_to_move();
create or replace trigger moving after insert or update on link for each row execute function note_link_to_move();
create or replace trigger moving after insert or update on link_click for each row execute function note_link_to_move();
