-- Each way of matching has an index of its own, and gives its newest bookings.
select id as "id!: BookingId" from (
    (select booking.id from booking join account on account.id = customer_id
     where account.search_text like $3 and account.search_text like all($4) and booking.search_text is null
       and booking.id < $1 and ($2::uuid is null or performance_id = $2)
     order by booking.id desc limit $7)
    union
    (select id from booking
     where search_text like $3 and search_text like all($4) and id < $1 and ($2::uuid is null or performance_id = $2)
     order by id desc limit $7)
    union
    (select id from booking where reference = $5 and id < $1 and ($2::uuid is null or performance_id = $2))
    union
    (select booking_id from seat
     join performance on performance.hall_id = seat.hall_id
     join ticket on performance_id = performance.id and seat_id = seat.id and cancelled_at is null
     where seat.search_text like $6 and booking_id < $1 and ($2::uuid is null or performance_id = $2))
) as found
order by id desc limit $7
