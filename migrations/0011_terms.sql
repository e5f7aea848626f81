-- A performance's length, what each booking was sold with, blocks that overlap, and versions for what staff edit.

alter table performance
    -- No constraint keeps two apart, because a site may have overlaps from before they had lengths. Whoever
    -- schedules locks the hall.
    add column minutes integer not null default 120 check (minutes > 0),
    -- Rises with each change, here and below, so that one made from an older reading can be refused.
    add column version integer not null default 1;
alter table show add column version integer not null default 1;
alter table site add column version integer not null default 1;
alter table booking
    add column version integer not null default 1,
    -- Its own deadline, which later terms do not change. Null: that of its performance.
    add column cancel_until timestamptz,
    -- Made by moving some of that booking's tickets to another date, and so by no order of its own.
    add column split_from uuid references booking;

update booking set cancel_until = coalesce(performance.cancel_until, starts_at)
from performance where performance.id = performance_id and starts_at > now();

-- With `cancelled_at` in the WHERE, a plan made on empty tables would read every live ticket for each booking.
create function is_live(booking uuid) returns boolean language sql stable
return (select bool_or(cancelled_at is null) from ticket where booking_id = booking);

create function ends_at(performance) returns timestamptz
    language sql stable return $1.starts_at + make_interval(mins => $1.minutes);

-- A performance's prices outlast their categories, so that one which is painted over by mistake gets its own
-- back. A category that has never had a price keeps its seats off sale.
create function unpriced_seats(uuid) returns bigint[] language sql stable
return array(
    select seat.id
    from (select hall_id, category ->> 'name' as category
          from performance join hall on hall.id = hall_id, jsonb_array_elements(categories) as category
          where performance.id = $1 and prices <> '{}' and not prices ? (category ->> 'name')) as unpriced,
         lateral (select id from seat where (hall_id, category) = (unpriced.hall_id, unpriced.category) offset 0) as seat);

-- The blocks that lie under the seat's present one, or under its sale. The first comes back when that ends.
alter table stock add column covered_blocks text[];

-- A block for a whole run, which dates that are added later get too.
create table run_block (
    show_id uuid not null references show,
    hall_id uuid not null references hall,
    seat_id bigint not null references seat,
    name    text not null,
    primary key (show_id, hall_id, seat_id, name)
);

-- A block that every coming date of a run has is the run's. A sale at the desk may have taken the seat out of it.
with coming as (
    select id, show_id, hall_id from performance where starts_at > now() and status <> 'cancelled'
), candidate as (
    select distinct show_id, hall_id, seat_id, block_name as name
    from coming join stock on performance_id = coming.id where state = 'blocked')
insert into run_block
select * from candidate
where not exists (
    select from coming join stock on performance_id = coming.id
    where (show_id, hall_id, stock.seat_id) = (candidate.show_id, candidate.hall_id, candidate.seat_id)
      and block_name is distinct from name
      and not exists (select from ticket join booking on booking.id = booking_id
                      where (ticket.performance_id, ticket.seat_id) = (coming.id, candidate.seat_id)
                        and cancelled_at is null and customer_id is null));

-- Each site draws its own permutation of the booking numbers. One that has given out references keeps the one that
-- it has, under which no new reference can be an old one.
do $migration$ begin
    if not (select is_called from booking_number) then
        execute format($definition$
            create or replace function next_booking_reference() returns text language plpgsql as $$
            declare
                mixed bigint := (nextval('booking_number')::numeric * %s + %s) %% 1099511627776;
                reference text := '';
            begin
                for place in 0..7 loop
                    reference := substr('0123456789ABCDEFGHJKMNPQRSTVWXYZ', (mixed >> 5 * place & 31)::int + 1, 1) || reference;
                end loop;
                return reference;
            end $$
            $definition$, (random() * 2 ^ 40)::bigint | 1, (random() * 2 ^ 40)::bigint);
    end if;
end $migration$;
