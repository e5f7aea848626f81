-- Sells every seat of the site's earliest performance at the desk, in pairs. One booking in 25 has an address.
create temporary table sale as
select uuidv7(make_interval(days => -40, secs => pair)) as id, pair, performance_id, seats
from (select (ordinal + 1) / 2 as pair, performance_id, array_agg(seat_id) as seats
      from stock join seat on seat.id = seat_id
      where performance_id = (select id from performance order by starts_at limit 1) group by 1, 2) as pairs;

insert into booking (id, performance_id, name, email, created_at)
select id, performance_id, 'Guest ' || pair, case when pair % 25 = 1 then 'guest' || pair || '@example.com' end,
       now() - interval '40 days'
from sale order by id;
insert into ticket (id, booking_id, performance_id, seat_id, category, price, secret)
select uuidv7(), id, performance_id, seat, 'Stalls', 3000, upper(left(md5(seat::text), 26)) from sale, unnest(seats) as seat;
update stock set state = 'booked' where performance_id = (select performance_id from sale limit 1);
insert into ledger (booking_id, performance_id, kind, cause, amount, currency, ticket_id, seat_id, tax_rate)
select booking_id, performance_id, 'sale', 'order', price, (select currency from site), id, seat_id, tax_rate from ticket;
insert into audit_entry (action, subject_id, subject, changes) select 'booked', id, to_jsonb(reference), '[]' from booking;
analyze;
