-- The live bookings of $1, by their reader's language and by whether the date $2, in the hall $3, lacks one of their
-- seats at this moment. Each group has one that can be mailed, if any can.
-- In an unreserved area any place will do. The earliest bookings have them first, out of the block that they were sold
-- from and then out of the public's. A party that does not fit leaves its places to those after it.
with recursive room as materialized (
    select zone, block_name as block, count(*) as free from stock join seat on seat.id = seat_id
    where performance_id = $2 and row_label = '' and (state = 'free' or state = 'blocked' and covered_blocks[1] is null)
      and holder(state = 'free' and (select has_waiting_party($2)), held_by, held_until) is null
    group by zone, block_name
), wish as (
    select ticket.id, booking_id, seat.zone,
           row_number() over (partition by seat.zone, covered_blocks[1] order by booking_id) <= coalesce(room.free, 0) as in_block
    from ticket join seat on seat.id = seat_id join stock using (performance_id, seat_id)
    left join room on (room.zone, room.block) = (seat.zone, covered_blocks[1])
    where performance_id = $1 and cancelled_at is null and row_label = ''
), line as materialized (
    select zone, array_agg(booking_id order by booking_id) as bookings, array_agg(size order by booking_id) as sizes
    from (select zone, booking_id, count(*) as size from wish where not in_block group by zone, booking_id) as party
    group by zone
), turn (zone, number, free, fits) as (
    select zone, 0, free, false from room where block is null
    union all
    select zone, number + 1, case when size <= free then free - size else free end, size <= free
    from turn join line using (zone), lateral (select sizes[number + 1] as size) as next where size is not null
), place as materialized (
    select id, in_block or (zone, booking_id) in (select zone, bookings[number] from turn join line using (zone) where fits) as fits
    from wish
)
select is_unseated as "is_unseated!", count(*) as "bookings!",
       (array_agg(id order by id) filter (where email is not null))[1] as "sample: BookingId"
from (select id, email,
             coalesce((select language from account where id = customer_id), language, (select language from site)) as language,
             $2::uuid is not null and (
                 select bool_or(ticket.id not in (select id from place where fits) and (
                     ticket.id in (select id from place) or (
                     select case state
                            when 'free' then holder((select has_waiting_party($2)), held_by, held_until) is null
                            when 'blocked' then holder(false, held_by, held_until) is null
                                                and block_name || covered_blocks <@ (
                                select covered_blocks from stock where (performance_id, seat_id) = ($1, ticket.seat_id))
                            end
                     from stock where (performance_id, seat_id) = ($2, (select same_seat(ticket.seat_id, $3)))) is not true))
                 from ticket where booking_id = booking.id and cancelled_at is null) as is_unseated
      from booking where performance_id = $1 and status in ('awaiting_payment', 'confirmed') offset 0) as live
group by is_unseated, language order by is_unseated, language
