with balances as (
         select booking_id as id, coalesce(sum(amount) filter (where payment_id is null), 0) as charged,
                coalesce(-sum(due_change(ledger)) filter (where payment_id is not null), 0) as paid
         from ledger group by booking_id),
     money as (
         select payment_id as id, coalesce(sum(amount) filter (where kind = 'payment'), 0) as taken,
                coalesce(sum(amount) filter (where kind = 'payment' and cause = 'correction'), 0) as undone,
                coalesce(sum(amount) filter (where kind = 'refund' and cause = 'dispute'), 0) as disputed,
                coalesce(sum(amount) filter (where kind = 'refund' and cause <> 'dispute'), 0) as refunded
         from ledger where payment_id is not null group by payment_id),
     -- Staff may lower a limit below what has been sold.
     last_change as not materialized (select subject_id, at from audit_entry where actor_id is not null)

select 'ledger_unguarded' as "rule!", 'the trigger append_only is gone or switched off' as "detail!"
where not exists (select from pg_trigger
                  where tgrelid = 'ledger'::regclass and tgname = 'append_only' and tgenabled in ('O', 'A'))

union all
select 'index_missing', format('the unique index %s is gone or invalid', name)
from unnest(array['one_live_checkout_per_booking', 'one_payment_per_intent', 'one_refund_per_provider_id',
                  'one_concern_per_subject']) as name
where not exists (select from pg_index where indexrelid = to_regclass(name) and indisunique and indisvalid)

union all
select 'ticket_differs_from_ledger', format('ticket %s should be charged %s, and is charged %s', id, expected, coalesce(charged, 0))
from (select id, case when cancelled_at is null then price - discount + fee else 0 end as expected from ticket) as ticket
left join (select ticket_id as id, sum(amount) as charged from ledger group by ticket_id) as charges using (id)
where expected <> coalesce(charged, 0)

union all
select 'order_fee_differs_from_ledger', format('booking %s should be charged a fee of %s, and is charged %s', reference, expected, coalesce(charged, 0))
from (select id, reference, case when status in ('awaiting_payment', 'confirmed') then fee else 0 end as expected
      from booking) as booking
left join (select booking_id as id, sum(amount) as charged from ledger
           where kind = 'fee' and ticket_id is null and cause <> 'cancel_fee' group by booking_id) as fees using (id)
where expected <> coalesce(charged, 0)

union all
select 'charges_negative', format('booking %s is charged %s', reference, charged)
from balances join booking using (id) where charged < 0

union all
select 'payment_differs_from_ledger', format('payment %s is of %s, and the ledger has %s', id, amount, coalesce(taken - undone, 0))
from payment left join money using (id)
where amount <> coalesce(taken - undone, 0) or (payment_intent is not null and undone <> 0)

union all
select 'refund_differs_from_ledger', format('refund %s of %s is %s, and the ledger has %s', id, amount, status, coalesce(entered, 0))
from refund
full join (select refund_id as id, sum(amount) as entered from ledger
           where kind = 'refund' and cause <> 'dispute'
           group by refund_id) as entries using (id)
where case when status = 'failed' then 0 else coalesce(amount, 0) end <> coalesce(entered, 0)

union all
select 'dispute_differs_from_ledger', format('%s of payment %s is disputed, and the ledger has %s', coalesce(amount, 0), id, disputed)
from money
left join (select payment_id as id, sum(amount) as amount from dispute where status in ('open', 'lost') group by payment_id)
    as disputes using (id)
where disputed <> coalesce(amount, 0)

-- The provider's dashboard does not know what staff paid back by hand, so it can refund that again.
union all
select 'refunded_too_much', format('payment %s is of %s, and %s was refunded', id, taken, refunded)
from money
left join (select payment_id as id, sum(amount) filter (where is_outside) as outside,
                  sum(amount) filter (where tender in ('card', 'konbini')) as online
           from refund where status <> 'failed' group by payment_id) as refunds using (id)
where greatest(refunded - coalesce(outside, 0), online) > taken

union all
select 'refund_abandoned', format('refund %s is %s, and nothing will follow it up', id, status)
from refund where status not in ('succeeded', 'failed') and check_at is null

union all
select 'checkout_without_payment', format('checkout %s is paid, and has no payment', id)
from checkout
where status = 'paid'
  and not exists (select from payment
                  where (payment_intent, booking_id, amount) = (checkout.payment_intent, checkout.booking_id, checkout.amount))
  and not exists (select from concern where kind = 'stray_money' and subject in (payment_intent, session_id))

union all
select 'paid_but_awaiting', format('booking %s awaits payment, and nothing is due', reference)
from booking join balances using (id) where status = 'awaiting_payment' and paid >= charged
  -- A win that costs nothing awaits acceptance.
  and not (charged = 0 and exists (select from lottery_entry where booking_id = booking.id))

union all
select 'paid_for_nothing', format('booking %s is owed %s, and staff have not been told', reference, paid - charged)
from booking join balances using (id)
where paid > charged
  and not exists (select from concern
                  where booking_id = booking.id and kind in ('pay_by_hand', 'refund_failed') and resolved_at is null)

-- A cancelled performance frees its seats for nobody, and a booking that was confirmed never depended on its checkout.
union all
select 'seats_freed_while_payable', format('booking %s is %s, and checkout %s can still be paid', reference, booking.status, checkout.id)
from checkout join booking on booking.id = booking_id join performance on performance.id = performance_id
where checkout.status in ('starting', 'open', 'voucher')
  and (booking.status = 'expired'
       or (booking.status = 'cancelled' and performance.status <> 'cancelled'
           and booking.created_at > now() - interval '29 days'
           and not exists (select from job where key = 'booking-confirmed.' || booking.id)))

union all
select 'code_overused', format('the code %s has %s uses where its limit is %s', code, uses, most)
from (select discount_code_id as id, grouping(customer_id) = 1 as is_in_all, customer_id,
             count(distinct coalesce(split_from, id)) as uses, max(created_at) as used_at
      from (select id, split_from, created_at, discount_code_id, coalesce(guest_id, customer_id) as customer_id
            from booking where discount_code_id is not null and status in ('awaiting_payment', 'confirmed')) as sold
      group by discount_code_id, rollup (customer_id)) as used
join discount_code using (id),
     lateral (select case when is_in_all then max_uses when customer_id is not null then max_uses_per_customer end as most) as limited
where uses > most and not exists (select from last_change where subject_id = id and at > used_at)

union all
select 'presale_overused', format('the presale %s has %s uses where its limit is %s', name, uses, most)
from (select presale_id as id, grouping(presale_code_id) = 1 as is_in_all, bool_or(is_single_use) as is_single_use,
             count(distinct coalesce(split_from, booking.id)) as uses, max(created_at) as used_at
      from booking join presale_code on presale_code.id = presale_code_id
      where status in ('awaiting_payment', 'confirmed') group by presale_id, rollup (presale_code_id)) as used
join presale using (id),
     lateral (select case when is_in_all then max_uses when is_single_use then 1 end as most) as limited
where uses > most and not (is_in_all and exists (select from last_change where subject_id = id and at > used_at))

union all
select 'type_oversold', format('%s tickets of the type %s are live for performance %s, whose limit is %s', sold, name, performance_id, max_tickets)
from (select ticket.performance_id, ticket_type as name, count(*) as sold, max(created_at) as sold_at
      from ticket join booking on booking.id = booking_id where ticket_type is not null and cancelled_at is null and not is_transferred
      group by ticket.performance_id, ticket_type) as sales
join ticket_type using (performance_id, name)
where sold > max_tickets and not exists (select from last_change where subject_id = performance_id and at > sold_at)
