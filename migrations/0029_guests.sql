-- Booking without an account.

alter table performance add column guests boolean not null default false;

-- A guest's, whose address nobody has shown to be theirs.
alter table booking add column is_unproved boolean not null default false;
