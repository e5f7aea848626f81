-- $1 is the end of the day. A booking's money is counted for the date that it had then, which its latest row names.
with played as (
    select id from performance where starts_at < $1 and status not in ('postponed', 'cancelled')
), candidate as (
    select id from booking where performance_id = any(array(select id from performance except table played))
    union
    select booking_id from ledger where at >= $1 and cause = 'exchange'
), balance as (
    select (array_agg(performance_id order by ledger.id desc))[1] as performance, currency,
           coalesce(sum(amount) filter (where kind = 'payment'), 0) as received,
           coalesce(sum(amount) filter (where kind = 'refund'), 0) as refunded,
           coalesce(sum(amount) filter (where cause = 'cancel_fee'), 0) as fees,
           coalesce(sum(amount) filter (where payment_id is null), 0) as charged
    from candidate join ledger on booking_id = candidate.id
    where at < $1 group by booking_id, currency
)
select performance as "performance!: PerformanceId", currency as "currency!: Currency",
       sum(received)::bigint as "received!", sum(refunded)::bigint as "refunded!", sum(kept)::bigint as "kept!"
-- Staff may since have given a fee back.
from balance, greatest(0, least(fees, charged, received - refunded)) as kept
where performance not in (table played)
group by performance, currency having sum(received - refunded - kept) <> 0
