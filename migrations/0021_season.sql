-- Staff who are limited to some shows, what is announced of a date, questions at checkout, and kinds of booking.

-- Null: all of them. A show that is removed stays in the list, so that removing one never widens a right.
alter table account add column shows uuid[] constraint a_few_shows check (cardinality(shows) between 1 and 10);

alter table performance
    -- How long before the start its doors open. Null: not announced.
    add column doors_minutes integer check (doors_minutes >= 0),
    add column labels text[] not null default '{}',
    -- As the function `translated` makes it. Null: none.
    add column notice jsonb;

-- It has yet to be played, or to be cancelled.
create function is_coming(performance) returns boolean
    language sql stable return $1.starts_at > now() or $1.status = 'postponed';

create type question_kind as enum ('text', 'tick');

create table question (
    id          uuid primary key,
    -- Null: it is asked for every show.
    show_id     uuid references show on delete cascade,
    -- As the function `translated` makes it.
    text        jsonb not null,
    kind        question_kind not null,
    is_required boolean not null
);

create type booking_kind as enum ('sale', 'group', 'invitation', 'allocation');

alter table booking
    add column sold_as booking_kind not null default 'sale',
    -- The member of staff who sold it. Null for one that was booked online.
    add column sold_by uuid,
    -- Each with its question as it was worded then. Null: none.
    add column answers jsonb;

update booking set sold_by = actor_id
from audit_entry
where action = 'booked' and subject_id = coalesce(booking.split_from, booking.id) and customer_id is null
  and actor_id is not null;

-- An admin who is limited to some shows is no longer trusted with the tokens that they issued for others.
create or replace view working_token as
select api_token.id, hash, account_id, account.role
from api_token join account on account.id = account_id
where account.disabled_at is null
  and (issued_by is null or issued_by = account_id
       or (select role = 'admin' and shows is null and disabled_at is null from account where id = issued_by));
