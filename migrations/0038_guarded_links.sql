-- A link can ask for a password, and can stop after so many visits.

alter table link
    add column password_hash text,
    add column max_visits bigint check (max_visits > 0),
    -- Those let through since it got a cap. Counting one does not raise the link's version.
    add column visits_used bigint;
