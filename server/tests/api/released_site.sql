-- A site as the first release stored it, on migrations 0001 to 0006.
create function pg_temp.id(name text) returns uuid language sql return md5(name)::uuid;

insert into account (id, email, name, search_text, role, confirmed_at) values
    (pg_temp.id('zoe'), 'zoe@example.com', 'Zoë Müller', 'zoëmüller zoeexamplecom', 'customer', now()),
    (pg_temp.id('ben'), 'ben@example.com', 'Ben', 'ben benexamplecom', 'customer', now()),
    (pg_temp.id('operator'), 'operator@example.com', 'Operator', 'operator operatorexamplecom', 'operator', now()),
    (pg_temp.id('former admin'), 'former@example.com', 'Former admin', 'formeradmin formerexamplecom', 'customer', now());
insert into api_token (id, account_id, name, hash)
select pg_temp.id(token), pg_temp.id(account), token, sha256(token::bytea)
from (values ('zoe', 'zoe'), ('ben', 'ben'), ('operator', 'operator'), ('left-behind', 'operator')) as token (token, account);

insert into hall (id, name, time_zone, categories, shapes)
values (pg_temp.id('hall'), 'Studio', 'Asia/Tokyo', '[{"name": "S", "color": "#a8323e"}]', '[]');
insert into seat (hall_id, zone, row_label, number, category, x, y, ordinal, search_text)
select pg_temp.id('hall'), 'Stalls', 'A', number, 'S', 30 * number, 0, number, '|a' || number || '|'
from generate_series(1, 4) as number;
insert into show values (pg_temp.id('show'), 'Hamlet', '');
-- The two overlap.
insert into performance (id, show_id, hall_id, starts_at, cancel_until, status, needs_confirmed_email, currency, prices)
select pg_temp.id(name), pg_temp.id('show'), pg_temp.id('hall'), starts_at, starts_at - interval '1 day', 'published', false,
       'JPY', '{"S": 6000}'
from (values ('first', '2099-04-01 19:00+09'::timestamptz), ('second', '2099-04-01 19:30+09')) as date (name, starts_at);
insert into stock (performance_id, seat_id) select performance.id, seat.id from performance, seat;
update stock set state = 'blocked', block_name = 'house' where seat_id = 4;
-- On the first date, the desk has sold this one.
update stock set state = 'blocked', block_name = 'house' where seat_id = 3 and performance_id = pg_temp.id('second');
update stock set state = 'booked' where performance_id = pg_temp.id('first') and seat_id < 4;

insert into booking (id, performance_id, customer_id, name, email, phone, search_text) values
    (pg_temp.id('online'), pg_temp.id('first'), pg_temp.id('zoe'), 'Zoë Müller', 'zoe@example.com', null, null),
    (pg_temp.id('desk'), pg_temp.id('first'), null, 'Émile', 'emile@日本語.jp', '０９０ー００００ー０１２３',
     'émile emile日本語jp 090ー0000ー0123');
insert into ticket (id, booking_id, performance_id, seat_id, category, price, secret, cancelled_at)
select pg_temp.id(secret), pg_temp.id(booking), pg_temp.id('first'), seat, 'S', 6000, secret, cancelled_at
from (values ('online', 1, 'SECRET1', null), ('online', 2, 'SECRET2', null), ('online', 3, 'SECRET0', now()),
             ('desk', 3, 'SECRET3', null)) as ticket (booking, seat, secret, cancelled_at);
insert into idempotency_key (account_id, key, fingerprint, booking_id) values
    (pg_temp.id('zoe'), 'order-1', sha256(format('["%s",[1,2,3]]', pg_temp.id('first'))::bytea), pg_temp.id('online')),
    (pg_temp.id('operator'), 'sale-1', '', pg_temp.id('desk'));
-- Both dates have a channel of the same name, and Zoë came by the first's.
insert into link (code, spelling, target, host_key, permanent, forward_query, title, tags, imported_clicks, created_at)
select date || '-flyer', date || '-flyer', format('http://tickets.example/performances/%s?via=%s', pg_temp.id(date), channel),
       reverse('.tickets.example'), false, true, 'Hamlet', '{}', 0, now()
from unnest(array['first', 'second']) with ordinality as dates (date, channel);
insert into channel (performance_id, name, code)
select pg_temp.id(date), 'flyer', date || '-flyer' from unnest(array['first', 'second']) as date;
update booking set channel_id = 1 where id = pg_temp.id('online');
insert into waiting_party (id, performance_id, customer_id, size, wheelchair)
values (pg_temp.id('party'), pg_temp.id('first'), pg_temp.id('ben'), 2, false);

insert into audit_entry (actor_id, action, subject_id, subject, changes)
select pg_temp.id(actor), action, pg_temp.id(record), coalesce((select reference from booking where id = pg_temp.id(record)), record),
       jsonb_build_array(jsonb_build_object('field', field, 'from', was, 'to', is_now))
from (values ('zoe', 'Booked', 'online', 'Seats', '', 'Stalls, row A, seat 1; Stalls, row A, seat 2; Stalls, row A, seat 3'),
             ('zoe', 'Cancelled tickets', 'online', 'Seats', 'Stalls, row A, seat 3', ''),
             ('operator', 'Booked', 'desk', 'Seats', '', 'Stalls, row A, seat 3'),
             ('operator', 'Changed the details', 'desk', 'Name', 'Emil', 'Émile'),
             ('former admin', 'Issued an API token', 'left-behind', 'Acts as', '', 'Operator'))
     as entry (actor, action, record, field, was, is_now);

-- Every other action that it logged, and each way in which it spelt a change.
insert into audit_entry (actor_id, action, subject_id, subject, changes)
select pg_temp.id('operator'), action, pg_temp.id('anything'),
       case action when 'Added hosts' then 'Deny list' when 'Removed a host' then 'Allow list' when 'Imported links' then '1,200 links'
                   when 'Changed the link settings' then 'Short links' when 'Set a new password' then 'Deleted account' else 'Hamlet' end,
       case when field is null then '[]' else jsonb_build_array(jsonb_build_object('field', field, 'from', was, 'to', is_now)) end
from (values ('Added a link', 'Name', '', 'abc'), ('Blocked seats', 'Stalls, row A, seat 4', 'on sale', 'house'),
             ('Released seats', 'Stalls, row A, seat 4', 'house', 'on sale'), ('Changed a plan', 'Stalls, row A, seat 1', 'S', 'B'),
             ('Changed a plan', 'Seats', '1,004', '4'), ('Changed a performance', 'Price of S', '¥5,000', '¥6,000'),
             ('Changed a performance', 'Needs a confirmed address', 'true', 'false'),
             ('Changed a performance', 'Status', 'draft', 'published'), ('Changed a role', 'Role', 'door', 'operator'),
             ('Changed the settings', 'Days that details are kept', '365', '400'),
             ('Changed the link settings', 'Who may make links', 'anyone', 'staff')
      union all
      select unnest(array['Added hosts', 'Became the first admin', 'Cancelled a performance', 'Cancelled with the performance',
                          'Changed a link', 'Checked in', 'Created a hall', 'Created a show', 'Disabled an account',
                          'Discarded a dead letter', 'Dismissed reports', 'Edited a show', 'Enabled an account', 'Imported links',
                          'Invited to the staff', 'Moved tickets', 'Opened an account', 'Removed a host', 'Renamed a hall',
                          'Retried a dead letter', 'Revoked an API token', 'Scheduled a performance', 'Sent the mail again',
                          'Set a new password', 'Undid a check-in']), null, null, null)
     as entry (action, field, was, is_now);

insert into job (key, payload) values
    ('booking-confirmed.' || pg_temp.id('online'), jsonb_build_object('kind', 'booking_confirmed.v1', 'booking', pg_temp.id('online'))),
    ('booking-confirmed.' || pg_temp.id('desk'), jsonb_build_object('kind', 'booking_confirmed.v1', 'booking', pg_temp.id('desk'))),
    ('tickets-cancelled.' || pg_temp.id('SECRET0'),
     jsonb_build_object('kind', 'tickets_cancelled.v1', 'booking', pg_temp.id('online'), 'tickets', array[pg_temp.id('SECRET0')])),
    ('time-changed.1', jsonb_build_object('kind', 'time_changed.v1', 'bookings', array[pg_temp.id('online')],
                                          'was', '2099-04-01T05:00:00Z', 'change', pg_temp.id('change')));
