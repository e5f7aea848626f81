-- A drawing names the hall's seats by their ids, and renumbering gives those ids to other chairs.

-- The revision that last renumbered any. A drawing that was begun before it cannot be saved.
alter table hall add column renumbered_in integer not null default 0;
