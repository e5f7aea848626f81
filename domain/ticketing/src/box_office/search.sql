-- It is planned for its arguments, so a condition that is null costs nothing.
with wanted as not materialized (
    select id, reference, customer_id, search_text, note from booking
    where id < $1 and ($8::uuid[] is null or performance_id = any($8))
      and ($9::timestamptz is null or created_at >= $9) and ($10::timestamptz is null or created_at < $10)
      and ($11::text is null or channel_id = any(array(select id from channel where name = $11)))
      and ($12::booking_status is null or status = $12)
      and ($13::boolean is null or (sold_as = 'group') = $13)
      and case $14::text
              when 'online' then sold_by is null
              when 'desk' then sold_by is not null and sold_as <> 'allocation'
              when 'staff' then sold_by = $15 and sold_as <> 'allocation'
              when 'outside' then sold_as = 'allocation' and coalesce(split_from, id) = any(array(
                                      select booking_id from allocation where seller = $16))
              else true end
      and (not $17 or id = any(array(select booking_id from concern where kind in ('pay_by_hand', 'refund_failed'))))
)
-- Each way of matching has an index of its own, and gives its newest bookings.
select id as "id!: BookingId" from (
    (select id from wanted where $3::text is null order by id desc limit $2)
    union
    (select wanted.id from wanted join account on account.id = customer_id
     where account.search_text like $3 and account.search_text like all($4) and wanted.search_text is null
     order by wanted.id desc limit $2)
    union
    (select id from wanted where search_text like $3 and search_text like all($4) order by id desc limit $2)
    union
    (select id from wanted
     where $7 and note is not null and search_key(note) like $3 and search_key(note) like all($4)
     order by id desc limit $2)
    union
    (select distinct wanted.id from ticket join wanted on wanted.id = booking_id
     where handed_to is not null and search_key(handed_to) like $3 and search_key(handed_to) like all($4)
     order by wanted.id desc limit $2)
    union
    (select id from wanted where reference = $5)
    union
    (select wanted.id from seat
     join performance on performance.hall_id = seat.hall_id
     join ticket on performance_id = performance.id and seat_id = seat.id and cancelled_at is null
     join wanted on wanted.id = booking_id
     where seat.search_text like $6 and ($8::uuid[] is null or performance.id = any($8)))
) as found
order by id desc limit $2
