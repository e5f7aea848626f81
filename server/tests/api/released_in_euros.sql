-- After released_site.sql: a date that was sold in euros, with a live booking and a cancelled one.
insert into performance (id, show_id, hall_id, starts_at, cancel_until, status, needs_confirmed_email, currency, prices)
select md5('abroad')::uuid, show_id, hall_id, '2099-06-01 19:00+09', '2099-05-31 19:00+09', 'published', false, 'EUR', '{"S": 2550}'
from performance where id = md5('first')::uuid;
insert into stock (performance_id, seat_id) select md5('abroad')::uuid, id from seat;
update stock set state = 'booked' where performance_id = md5('abroad')::uuid and seat_id = 1;

insert into booking (id, performance_id, customer_id, name, email, created_at)
select md5(name)::uuid, md5('abroad')::uuid, md5('zoe')::uuid, 'Zoë Müller', 'zoe@example.com', now() - interval '40 days'
from unnest(array['in euros', 'given up']) as name;
insert into ticket (id, booking_id, performance_id, seat_id, category, price, secret, cancelled_at)
select md5(secret)::uuid, md5(booking)::uuid, md5('abroad')::uuid, seat, 'S', 2550, secret, cancelled_at
from (values ('in euros', 1, 'SECRET4', null), ('given up', 2, 'SECRET5', now() - interval '2 days'))
     as ticket (booking, seat, secret, cancelled_at);
insert into audit_entry (actor_id, action, subject_id, subject, changes)
select customer_id, 'Booked', id, reference, '[]' from booking where performance_id = md5('abroad')::uuid;
