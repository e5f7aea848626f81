-- The live bookings of $1, by their reader's language and by whether the date $2, in the hall $3, lacks one of their
-- seats at this moment. Each group has one that can be mailed, if any can.
select is_unseated as "is_unseated!", count(*) as "bookings!",
       (array_agg(id order by id) filter (where email is not null))[1] as "sample: BookingId"
from (select id, email,
             coalesce((select language from account where id = customer_id), language, (select language from site)) as language,
             $2::uuid is not null and (
                 select bool_or((
                     select case state
                            when 'free' then holder((select has_waiting_party($2)), held_by, held_until) is null
                            when 'blocked' then block_name || covered_blocks <@ (
                                select covered_blocks from stock where (performance_id, seat_id) = ($1, ticket.seat_id))
                            end
                     from stock where (performance_id, seat_id) = ($2, (select same_seat(ticket.seat_id, $3)))) is not true)
                 from ticket where booking_id = booking.id and cancelled_at is null) as is_unseated
      from booking where performance_id = $1 and status in ('awaiting_payment', 'confirmed') offset 0) as live
group by is_unseated, language order by is_unseated, language
