-- In the performances $1: the live tickets on seats that are removed ($2) or get another mark ($3), and the
-- holds on seats that are removed.
select performance_id as "performance_id!: PerformanceId", seat_id as "seat_id!: SeatId", starts_at, time_zone,
       booking_id as "booking_id?: BookingId", reference as "reference?", holder as "holder?: AccountId",
       touched.name as "name!", email as "email?: Email"
from (select ticket.performance_id, seat_id, booking_id, reference, null::uuid as holder, name, email
      from ticket join booking on booking.id = booking_id
      where ticket.performance_id = any($1) and seat_id = any($2::bigint[] || $3::bigint[]) and cancelled_at is null
      union all
      select performance_id, seat_id, null, null, held_by, name, email
      from stock join account on account.id = held_by
      where performance_id = any($1) and seat_id = any($2) and held_until > statement_timestamp()) as touched
join performance on performance.id = performance_id
join hall on hall.id = hall_id
order by starts_at, performance_id, seat_id
