\set customer random(1, 100000)
with next as (select nextval('seats_sold')::integer as seat),
     sold as (update stock set state = 1
              where performance = 1 and seat = (select seat from next) and state = 0 returning seat),
     made as (insert into booking (performance, customer) values (1, :customer) returning id),
     remembered as (insert into booking_key select :customer, gen_random_uuid(), id from made),
     ticketed as (insert into ticket (booking, performance, seat) select id, 1, seat from made, sold)
insert into job (booking) select id from made;
