-- Nobody loses a place or an offer to a pause, or to a moment between two rules.

alter table performance
    -- Null unless the sale is paused now.
    add column paused_at timestamptz,
    -- By the pauses that have ended. A turn in the waiting room is timed without them.
    add column paused_for interval not null default '0';
update performance set paused_at = now() where status = 'paused';

alter table hold
    -- What was left of it when the sale was paused. Until the sale goes on, the hold lasts as long as the sale does.
    add column time_left interval,
    -- The seats that were held. Once the hold has run out, stock no longer says which of them went to someone else.
    add column seats bigint[] not null default '{}';
create index on hold (customer_id);

alter table waiting_party
    -- When the party last said its size. Null: when it joined.
    add column changed_at timestamptz,
    add column offered_at timestamptz,
    -- When it was told that the sale has ended.
    add column dismissed_at timestamptz;

-- Seats that a party books while it waits count towards its size, for as long as it keeps them.
create or replace view party as
select waiting_party.id, performance_id, customer_id, size,
       wheelchair and bought.has_wheelchair_place is not true as wheelchair, joined_at, offered_until,
       case when bought.largest >= size or bought.kept >= size
                 or offered_until is not null and bought.latest > coalesce(offered_at, joined_at)
                 then 'booked'
            when offered_until is null then 'waiting'
            when offered_until > statement_timestamp()
                 and exists (select from stock
                             where performance_id = waiting_party.performance_id
                               and held_by = customer_id and held_until > statement_timestamp())
                 then 'offered'
            else 'lapsed'
       end::party_state as state,
       (size - coalesce(bought.kept, 0))::integer as lacking,
       dismissed_at
from waiting_party, lateral (
    select max(tickets) as largest, sum(live) as kept, max(created_at) as latest,
           bool_or(has_wheelchair_place) as has_wheelchair_place
    from booking, lateral (select count(*) as tickets, count(*) filter (where cancelled_at is null) as live,
                                  bool_or(cancelled_at is null and (select mark from seat where id = seat_id) = 'wheelchair')
                                      as has_wheelchair_place
                           from ticket where booking_id = booking.id) as counted
    where customer_id = waiting_party.customer_id and performance_id = waiting_party.performance_id
      and created_at > coalesce(changed_at, joined_at) and status <> 'expired') as bought;

create function has_waiting_party(uuid) returns boolean language sql stable
return exists (select from performance join party on performance_id = performance.id
               where performance.id = $1 and state = 'waiting' and status = 'published'
                 and coalesce(sale_opens_at, '-infinity') <= statement_timestamp()
                 and coalesce(sale_closes_at, starts_at) > statement_timestamp()
                 and (select disabled_at is null from account where id = customer_id));

-- Whose a free seat is for now. Once its hold has run out it is anyone's, unless a party is waiting: then it is
-- the list's, written as the nil id, until the list has been asked and the hold's mark is cleared.
create function holder(awaited boolean, held_by uuid, held_until timestamptz) returns uuid language sql stable as $$
select case when held_by is null then null
            when held_until > statement_timestamp() then held_by
            when awaited then '00000000-0000-0000-0000-000000000000'::uuid end
$$;
