-- A row for each figure of each date, seller and ticket type, of the dates in $1. Seats are counted from tickets and
-- stock, and the total and what was received from the ledger. A booking that moved has taken its rows along.
with sale as (
    select id, performance_id, sold_as, status in ('awaiting_payment', 'expired') as is_unconfirmed,
           sold_by is not null as at_the_desk,
           case when sold_as = 'allocation'
                then (select seller from allocation where booking_id = coalesce(split_from, booking.id)) end as outside
    from booking where performance_id = any($1)
), part as (
    select sale.performance_id, at_the_desk, outside, coalesce(ticket_type, 'standard') as ticket_type, figure, amount
    from sale join ticket on booking_id = sale.id,
         lateral (values (case when is_unconfirmed then 'pending' when price = 0 then 'invited' else 'paid' end, 1),
                         ('attended', (checked_in_at is not null)::integer),
                         ('sales', price),
                         (case when sold_as = 'allocation' then 'commission' else 'discounts' end, -discount))
             as each (figure, amount)
    where cancelled_at is null and (figure = 'pending' or not is_unconfirmed)
    union all
    select sale.performance_id, at_the_desk, outside, case when ticket.id is not null then coalesce(ticket_type, 'standard') end,
           case when payment_id is null then case when is_unconfirmed then 'unconfirmed' else 'total' end
                when is_unconfirmed then 'deposits' else 'received' end,
           case when kind = 'refund' then -amount else amount end
    from sale join ledger on ledger.booking_id = sale.id left join ticket on ticket.id = ticket_id
    union all
    select performance_id, true, seller, 'standard', 'allocated', 1
    from allocation join allocation_seat on allocation_id = allocation.id
    where performance_id = any($1) and settled_at is null and not is_returned
    union all
    select performance_id, null, null, null, 'unsold', 1
    from stock join performance on performance.id = performance_id
    where performance_id = any($1) and state in ('free', 'blocked') and status in ('published', 'paused')
)
select performance_id as "performance!: PerformanceId", at_the_desk, outside, ticket_type, figure as "figure!",
       sum(amount)::bigint as "amount!"
from part
group by performance_id, at_the_desk, outside, ticket_type, figure having sum(amount) <> 0
