-- Every table of the sales report in one pass, so that they agree. A row has the key of its own table, and no other.
-- $1 is the start of each day, $2 and $3 are the span's ends, and $4 may name one performance.
with counted as (
    select *, at as counts_at from ledger
    where at >= $2 and at < $3
      and ($4::uuid is null or booking_id = any(array(select id from booking where performance_id = $4)))
    union all
    -- What an order was charged while it waited counts once it is confirmed, so a month that has ended gains no sale.
    select ledger.*, confirmed_later_at from booking join ledger on booking_id = booking.id
    where confirmed_later_at >= $2 and confirmed_later_at < $3 and payment_id is null and at < confirmed_later_at
      and ($4::uuid is null or booking.performance_id = $4)
), entry as (
    select ledger.currency, kind, amount, tender, ledger.tax_rate, payment_method as method,
           -- A booking that moves to another date takes its money along, and so all its rows.
           booking.performance_id as performance,
           width_bucket(counts_at, $1::timestamptz[]) - 1 as days_in,
           case when ticket.id is null then '' else coalesce(ticket_type, 'standard') end as ticket_type,
           channel.name as channel,
           sold_by is not null as at_the_desk,
           case when sold_as = 'allocation'
                then (select seller from allocation where booking_id = coalesce(split_from, booking.id)) end as outside,
           case when ticket.id is null or kind = 'fee' then 0 when kind = 'sale' then 1 else -1 end as tickets,
           coalesce(ledger.discount, 0) as discount,
           case when kind in ('payment', 'refund') then 'money'
                when booking.status in ('awaiting_payment', 'expired') then 'unconfirmed'
                -- What the house kept of its deposit is income all the same.
                when is_withdrawn and cause not in ('cancel_fee', 'goodwill') then 'unconfirmed'
                when kind = 'fee' then 'fee'
                -- An exchange, and an expiry that late money undid, take a sale back only to make it again.
                when kind = 'sale' or cause in ('exchange', 'expired') then 'sale'
                else 'cancellation' end as part
    from counted as ledger join booking on booking.id = ledger.booking_id
         left join ticket on ticket.id = ticket_id
         left join channel on channel.id = channel_id
    where payment_id is not null or confirmed_later_at is null or counts_at >= confirmed_later_at
)
select currency as "currency!: Currency", performance as "performance?: PerformanceId", ticket_type as "ticket_type?",
       at_the_desk as "at_the_desk?", channel as "channel?", outside as "outside?",
 method as "method?: Method", tender as "tender?: Tender",
       tax_rate as "tax_rate?: TaxRate", days_in as "days_in?",
       coalesce(sum(tickets) filter (where part <> 'unconfirmed'), 0)::bigint as "tickets!",
       coalesce(sum(amount + discount) filter (where part = 'sale'), 0)::bigint as "sales!",
       coalesce(-sum(discount) filter (where part = 'sale'), 0)::bigint as "discounts!",
       coalesce(sum(amount) filter (where part = 'fee'), 0)::bigint as "fees!",
       coalesce(sum(amount) filter (where part = 'cancellation'), 0)::bigint as "cancellations!",
       coalesce(sum(amount) filter (where kind = 'payment'), 0)::bigint as "received!",
       coalesce(-sum(amount) filter (where kind = 'refund'), 0)::bigint as "refunds!",
       coalesce(sum(amount) filter (where part = 'unconfirmed'), 0)::bigint as "unconfirmed!"
from entry
group by entry.currency, grouping sets (
    (), (performance), (ticket_type), (at_the_desk, channel, outside), (method), (tender), (tax_rate), (days_in))
having (grouping(tender) = 1 or tender is not null) and (grouping(tax_rate) = 1 or tax_rate is not null)
order by currency, ticket_type = '', ticket_type <> 'standard', ticket_type, at_the_desk, outside nulls first,
         channel nulls first,
         method, tender, tax_rate desc, days_in
