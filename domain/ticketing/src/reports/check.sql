with live as (select * from ticket where cancelled_at is null)

select 'index_missing' as "rule!", 'the unique index one_live_ticket_per_seat is gone or invalid' as "detail!"
where not exists (select from pg_index
                  where indexrelid = to_regclass('one_live_ticket_per_seat') and indisunique and indisvalid)

union all
select 'seat_sold_twice', format('seat %s of performance %s has %s live tickets', seat_id, performance_id, count(*))
from live group by performance_id, seat_id having count(*) > 1

union all
select 'entry_number_given_twice',
       format('%s tickets of performance %s have number %s in %s', count(*), performance_id, entry_number, zone)
from ticket join seat on seat.id = seat_id
where entry_number is not null group by performance_id, zone, entry_number having count(*) > 1

union all
select 'entry_number_not_given', format('ticket %s is in %s without a number that its counter gave', live.id, zone)
from live join seat on seat.id = seat_id
left join entry_counter on (entry_counter.performance_id, area) = (live.performance_id, zone)
where row_label = '' and (entry_number <= last_number) is not true

union all
select 'ticket_without_stock',
       format('ticket %s is live, but its seat is %s', live.id, coalesce(state::text, 'not in stock'))
from live left join stock using (performance_id, seat_id)
where state is distinct from 'booked'

union all
select 'stock_without_ticket', format('seat %s of performance %s is booked without a live ticket', seat_id, performance_id)
from stock left join live using (performance_id, seat_id)
where state = 'booked' and live.id is null

union all
select 'allocation_differs_from_stock',
       format('seat %s of performance %s is in %s open allocations, and its stock is %s',
              seat_id, performance_id, coalesce(sellers, 0), coalesce(state::text, 'not allocated'))
from (select performance_id, seat_id, count(*) as sellers from allocation join allocation_seat on allocation_id = id
      where settled_at is null and not is_returned group by performance_id, seat_id) as outside
full join (select performance_id, seat_id, state from stock where state = 'allocated') as allocated
     using (performance_id, seat_id)
where sellers is distinct from 1 or state is null

union all
select 'settlement_without_booking', format('allocation %s sold seats, and has no booking', id)
from allocation
where settled_at is not null and booking_id is null
  and exists (select from allocation_seat where allocation_id = id and not is_returned)

union all
select 'ticket_on_cancelled_performance', format('ticket %s is live, but performance %s is cancelled', live.id, performance_id)
from live join performance on performance.id = performance_id
where status = 'cancelled'

union all
select 'ticket_on_removed_seat', format('ticket %s is live, but seat %s was removed', live.id, seat_id)
from live join seat on seat.id = seat_id join performance on performance.id = performance_id
where removed_at < starts_at or removed_at is not null and status = 'postponed'

union all
select 'ticket_of_another_performance', format('ticket %s and its booking are for different performances', live.id)
from live join booking on booking.id = booking_id
where live.performance_id <> booking.performance_id

union all
select 'status_differs_from_tickets', format('booking %s is %s, and has %s live tickets', reference, status, live_tickets)
from booking join (select booking_id as id, count(*) filter (where cancelled_at is null) as live_tickets
                   from ticket group by booking_id) as counted using (id)
where (status in ('cancelled', 'expired')) <> (live_tickets = 0)

union all
select 'stock_differs_from_hall',
       format('seat %s and performance %s are in only one of stock and the hall''s plan', seat_id, performance_id)
from (select performance.id as performance_id, seat.id as seat_id, true as planned
      from performance join seat using (hall_id) where is_coming(performance) and removed_at is null) as plan
full join (select performance_id, seat_id, true as stocked
           from stock join performance on performance.id = performance_id where is_coming(performance)) as stocked
     using (performance_id, seat_id)
where planned is null or stocked is null

union all
select 'booking_incomplete', format('booking %s has no %s', reference, part)
from (select reference, 'ticket' as part from booking
      where not exists (select from ticket where booking_id = booking.id)
      union all
      select reference, 'idempotency key' from booking
      where not exists (select from idempotency_key where booking_id = booking.id)
        and created_at > now() - interval '29 days' and erased_at is null and split_from is null
      union all
      select reference, 'audit entry' from booking
      where not exists (select from audit_entry where subject_id = booking.id)
      union all
      select reference, 'confirmation job' from booking
      where not exists (select from job where key = 'booking-confirmed.' || booking.id)
        and not exists (select from imported_booking where booking_id = booking.id)
        and (status = 'confirmed' or not exists (select from lottery_entry where booking_id = booking.id))
        -- An order that is paid online is confirmed by its payment, and may end without one. So may a group's or a guest's.
        and (status = 'confirmed'
             or (status = 'cancelled' and payment_method = 'door' and sold_as <> 'group' and not is_unproved))
        and created_at > now() - interval '29 days') as missing

union all
select 'limit_exceeded',
       format('customer %s has %s seats for performance %s, whose limit is %s',
              customer_id, count(*), performance.id, max_seats_per_customer)
-- What an account has taken over from guests was sold to them.
from (select coalesce(guest_id, customer_id) as customer_id, live.performance_id
      from live join booking on booking.id = booking_id
      where customer_id is not null and not is_transferred
      union all
      select held_by, performance_id from stock where held_until > now()) as had
join performance on performance.id = performance_id
group by customer_id, performance.id having count(*) > max_seats_per_customer

union all
select 'lottery_list_differs', format('lottery %s no longer has the entries that it published', id)
from lottery
where entries_hash <> encode(sha256(convert_to(list, 'UTF8')), 'hex')
   or list <> (select coalesce(string_agg(concat_ws(E'\t', number, count, (
                          select string_agg(concat(choice ->> 'date', ':', choice ->> 'category'), E'\t' order by rank)
                          from jsonb_array_elements(choices) with ordinality as ranked (choice, rank)
                      )) || E'\n', '' order by number), '')
               from lottery_entry where lottery_id = lottery.id)

union all
select 'hold_too_long', format('seat %s of performance %s is held until %s', seat_id, performance_id, held_until)
from stock
where held_until > clock_timestamp() + interval '10 minutes'
  and not exists (select from hold
                  where (performance_id, customer_id) = (stock.performance_id, held_by) and time_left is not null)
  and not exists (select from waiting_party
                  where (performance_id, customer_id) = (stock.performance_id, held_by) and offered_until >= held_until)
