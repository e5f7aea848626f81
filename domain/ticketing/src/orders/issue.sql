-- $1 is a list of drafts. One whose customer's account has just been closed is left out altogether.
with draft as (
    select * from jsonb_to_recordset($1) as draft (
        id uuid, performance_id uuid, seller_id uuid, sold_as booking_kind, customer_id uuid, record_id uuid,
        channel_id bigint, answers jsonb,
        name text, reading text, email text, phone text, note text, language text,
        payment_method payment_method, pay_by timestamptz, fee bigint, discount_code_id uuid, charges jsonb,
        discount_percent integer, presale_code_id uuid, guest_id uuid,
        key text, fingerprint bytea, entries jsonb, jobs jsonb, request_id text, tickets jsonb)
), records as (
    insert into customer (id, name, reading, email, phone)
    select id, name, reading, email, phone from draft where record_id = id
), made as (
    insert into booking (id, performance_id, customer_id, channel_id, name, reading, email, phone, note, language,
                         search_text, cancel_until, cancel_fee, fee_tax_rate, payment_method, pay_by, fee, discount_code_id,
                         discount_percent, presale_code_id, guest_id, is_unproved, sold_as, record_id, answers, sold_by, status)
    select draft.id, performance_id, customer_id, channel_id,
           coalesce(draft.name, customer.name), coalesce(customer.reading, draft.reading),
           coalesce(customer.email, draft.email), coalesce(customer.phone, draft.phone), note, language,
           case when draft.name is not null then person_search_text(draft.name, draft.reading, draft.email, draft.phone) end,
           $3, $4, $5, payment_method, pay_by, fee, discount_code_id,
           discount_percent, presale_code_id, guest_id, guest_id is not null, sold_as, record_id, answers,
           case when customer_id is null then seller_id end,
           case when pay_by is null then 'confirmed' else 'awaiting_payment' end::booking_status
    from draft left join lateral (
        select name, reading, email, phone from account
        where id = customer_id and disabled_at is null for key share) as customer on true
    where customer_id is null or customer.name is not null
    returning id, reference, name, reading, email, phone, created_at
), sale as (
    select draft.*, reference from draft join made using (id)
), tickets as (
    insert into ticket (id, booking_id, performance_id, seat_id, category, ticket_type, price, discount, fee, tax_rate, secret)
    select line.id, sale.id, $2, seat_id, category, ticket_type, price, discount, line.fee, tax_rate, secret
    from sale, jsonb_populate_recordset(null::ticket, tickets) as line
    returning id, booking_id, entry_number
), charged as (
    insert into ledger (booking_id, performance_id, kind, cause, amount, currency, ticket_id, seat_id, tax_rate, discount,
                        staff_id)
    select sale.id, $2, kind, cause, amount, currency, ticket_id, seat_id, tax_rate, discount,
           case when customer_id is null then seller_id end
    from sale, jsonb_populate_recordset(null::ledger, charges)
), sold as (
    update stock set state = 'booked', held_by = null, held_until = null, block_name = null,
                     covered_blocks = case when state = 'blocked' then block_name || covered_blocks else covered_blocks end
    where performance_id = $2 and seat_id = any(array(
        select (jsonb_array_elements(tickets) -> 'seat_id')::bigint from sale))
), keys as (
    insert into idempotency_key (account_id, key, fingerprint, booking_id) select seller_id, key, fingerprint, id from sale
), entries as (
    insert into audit_entry (actor_id, action, subject_id, subject, changes)
    select seller_id, action, id, to_jsonb(reference), changes
    from sale, jsonb_to_recordset(entries) as entry (action text, changes jsonb)
), jobs as (
    insert into job (key, payload, request_id)
    select job.key, payload, request_id from sale, jsonb_to_recordset(jobs) as job (key text, payload jsonb)
)
select id as "id: BookingId", reference, name, reading, email as "email: Email", phone, created_at,
       (select jsonb_object_agg(id, entry_number) from tickets where booking_id = made.id and entry_number is not null)
           as "entry_numbers: Json<HashMap<TicketId, i32>>"
from made
