-- :bookings past bookings of one seat each, in sold-out performances of the 1,000-seat hall :'hall'.
-- There are five to a customer, and each customer who is signed in has 20. Each was paid by card.

-- Every row refers to one that is made here, and checking that would only slow the loading.
set session_replication_role = replica;

insert into account (id, email, name, search_text)
select md5('account' || number)::uuid, name || '@example.com', name, name || ' ' || name || 'examplecom'
from generate_series(1, :bookings / 5) as number, translate(left(md5(number::text), 10), '0123456789', 'ghiklmnors') as name;

create temporary table past as
select number, uuidv7(make_interval(days => -300, secs => number)) as id
from generate_series(0, :bookings / 1000 - 1) as number;

insert into production (show_id, hall_id, categories) select (select id from show), id, categories from hall where id = :'hall';
insert into production_seat
select production.id, seat.id, category from production join seat using (hall_id) where hall_id = :'hall';

insert into performance (id, show_id, hall_id, production_id, starts_at, status, needs_confirmed_email, currency)
select past.id, show_id, hall_id, production.id, now() - make_interval(mins => 60 + 300 * number), 'published', false, 'JPY'
from past join production on hall_id = :'hall';
insert into price select id, 'A', 6000 from past;

create temporary table sale as
select uuidv7(interval '-200 days') as id, past.id as performance_id, seat.id as seat_id,
       coalesce(signed_in.id, md5('account' || 1 + (1000 * past.number + ordinal) % (:bookings / 5))::uuid) as customer_id
from past join seat on hall_id = :'hall'
left join (select id, row_number() over () as place from account where name like 'customer%') as signed_in
    on place = ordinal and past.number < 20
order by past.number, ordinal;

insert into stock (performance_id, seat_id, state) select performance_id, seat_id, 'booked' from sale;
insert into booking (id, performance_id, customer_id, name, email, payment_method, created_at)
select sale.id, performance_id, customer_id, name, email, 'card', now() - interval '200 days'
from sale join account on account.id = customer_id order by sale.id;
insert into ticket (id, booking_id, performance_id, seat_id, category, price, tax_rate, secret)
select id, id, performance_id, seat_id, 'A', 6000, 1000, upper(left(md5(id::text), 26)) from sale;
insert into checkout (id, booking_id, method, amount, currency, status, session_id, payment_intent, check_at, created_at)
select id, id, 'card', 6000, 'JPY', 'paid', 'cs_live_' || md5(id::text) || md5(reference), 'pi_' || left(md5(id::text), 24),
       null, created_at
from booking join sale using (id);
insert into payment (id, booking_id, tender, amount, payment_intent, created_at)
select id, id, 'card', amount, payment_intent, created_at from checkout;
insert into ledger (at, booking_id, performance_id, kind, cause, amount, currency, ticket_id, seat_id, tax_rate, tender, payment_id)
select now() - interval '200 days', id, performance_id, kind::ledger_kind, 'order', 6000, 'JPY', ticket, seat, rate, way::tender, payment
from sale, lateral (values ('sale', id, seat_id, 1000, null, null), ('payment', null, null, null, 'card', id))
    as entry (kind, ticket, seat, rate, way, payment)
order by id, kind desc;
insert into audit_entry (actor_id, action, subject_id, subject, changes)
select booking.customer_id, 'booked', booking.id, to_jsonb(reference),
       jsonb_build_array(jsonb_build_object('field', 'seats', 'from', '', 'to',
           jsonb_build_array(jsonb_build_object('zone', zone, 'row', row_label, 'number', number))))
from booking join sale using (id) join seat on seat.id = seat_id;

vacuum analyze;
checkpoint;
