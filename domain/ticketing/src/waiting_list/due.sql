-- The coming performances whose waiting parties must be dismissed, or offered something.
select performance.id
from performance, lateral (
    select min(lacking) as smallest, bool_or(wheelchair) as wheelchair, bool_or(dismissed_at is null) as untold
    from party join account on account.id = customer_id
    where performance_id = performance.id and state = 'waiting' and disabled_at is null) as waiting
where starts_at > now() and smallest is not null
  and case when status = 'cancelled' or sale_closes_at <= now() then untold
           when status = 'published' and lottery_id is null then
               exists (select from stock where performance_id = performance.id and held_by is not null and held_until <= now())
               or smallest <= (select count(*) from stock join seat on seat.id = seat_id
                               where performance_id = performance.id and state = 'free' and held_by is null
                                 and seat_id <> all((select unpriced_seats(performance.id))::bigint[])
                                 and (wheelchair or mark is distinct from 'wheelchair'))
      end
