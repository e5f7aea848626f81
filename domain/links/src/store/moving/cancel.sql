drop trigger if exists moving on link_request;
drop trigger if exists moving on link;
drop trigger if exists moving on link_click;
truncate link_to_move;
update link_move set copied_to = '', is_copied = false;
