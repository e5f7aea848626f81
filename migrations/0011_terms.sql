-- A performance's length, productions and their prices, what each booking was sold with, blocks that overlap,
-- versions for what staff edit, and correcting or removing a hall.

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
    -- Made by moving tickets to another date, and so by no order of its own. This is the booking that the order made.
    add column split_from uuid references booking;

update booking set cancel_until = coalesce(performance.cancel_until, starts_at)
from performance where performance.id = performance_id and starts_at > now();

-- A removed hall keeps its row and its seats. Deleting a seat would search all stock and all tickets, since no index
-- that a sale would have to pay for leads with it.
alter table hall add column removed_at timestamptz;
-- The hall that was made from it, which saving it again corrects.
alter table plan_upload add column saved_as uuid references hall;

create function ends_at(performance) returns timestamptz
    language sql stable return $1.starts_at + make_interval(mins => $1.minutes);

-- A show in a hall. Its seats' categories are its own: the hall's are only what it starts from.
create table production (
    id         bigint generated always as identity primary key,
    show_id    uuid not null references show,
    hall_id    uuid not null references hall,
    -- Rises with each repainting. With the hall's, it names a cached layout.
    revision   integer not null default 0,
    -- Those that its seats are in, each with its colour.
    categories jsonb not null,
    unique (hall_id, show_id)
);

create table production_seat (
    production_id bigint not null references production,
    seat_id       bigint not null references seat,
    category      text not null,
    primary key (production_id, seat_id)
);

insert into production (show_id, hall_id, categories)
select distinct show_id, hall_id, categories from performance join hall on hall.id = hall_id;
insert into production_seat select production.id, seat.id, category from production join seat using (hall_id);

alter table performance add column production_id bigint references production;
update performance set production_id = production.id
from production where (production.show_id, production.hall_id) = (performance.show_id, performance.hall_id);
alter table performance alter column production_id set not null;
create index on performance (production_id);

-- A performance without any is free. A price outlasts its category, so that one which is painted over by mistake
-- gets its own back.
create table price (
    performance_id uuid not null references performance,
    category       text not null,
    -- In minor units of the performance's currency.
    amount         bigint not null check (amount >= 0),
    primary key (performance_id, category)
);
insert into price select id, key, value::bigint from performance, jsonb_each_text(prices);
alter table performance drop column prices;

-- A category that has never had a price keeps its seats off sale.
create function unpriced_seats(uuid) returns bigint[] language sql stable
return array(
    select seat_id
    from (select production_id, listed ->> 'name' as category
          from performance join production on production.id = production_id, jsonb_array_elements(categories) as listed
          where performance.id = $1
            and (select not bool_or(category = listed ->> 'name') from price where performance_id = $1)) as unpriced,
         lateral (select seat_id from production_seat
                  where (production_id, category) = (unpriced.production_id, unpriced.category) offset 0) as seat);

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
