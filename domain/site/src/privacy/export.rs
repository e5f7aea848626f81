//! What the site holds about one account.

use base::{Result, actor::Actor};
use sqlx::PgPool;

/// As JSON. Ticket secrets are left out: the file may be passed on, and they open the door. So is a
/// booking's note and a refund's reason, which are for staff.
pub async fn export(db: &PgPool, actor: Actor) -> Result<String> {
    let json = sqlx::query_scalar!(
        r#"select jsonb_pretty(jsonb_build_object(
            'account', (select to_jsonb(me) from (
                select name, reading, email, phone, language, role, created_at, confirmed_at
                from account where id = $1) as me),
            'bookings', array(select to_jsonb(mine) from (
                select reference, title as show, starts_at, name, reading, email, phone, language, created_at, currency,
                       array(select to_jsonb(tickets) from (
                           select zone, row_label as row, number, ticket.category, ticket_type, price, discount,
                                  ticket.fee, checked_in_at, cancelled_at
                           from ticket join seat on seat.id = seat_id where booking_id = booking.id order by ordinal
                       ) as tickets) as tickets,
                       array(select to_jsonb(payments) from (
                           select at, tender as method, amount, cause
                           from ledger where booking_id = booking.id and kind = 'payment' order by id
                       ) as payments) as payments,
                       array(select to_jsonb(refunds) from (
                           select refund.created_at as at, tender as method, amount, refund.status
                           from refund where booking_id = booking.id order by id
                       ) as refunds) as refunds,
                       array(select to_jsonb(receipts) from (
                           select reference || '-' || number as number, receipt.name, issued_at,
                                  refund_id is not null as is_for_a_refund, document #> '{contents,total,minor}' as amount
                           from receipt where booking_id = booking.id order by receipt.number
                       ) as receipts) as receipts
                from booking join performance on performance.id = performance_id join show on show.id = show_id
                where customer_id = $1 order by booking.id) as mine),
            'waiting_lists', array(select to_jsonb(mine) from (
                select title as show, starts_at, size, wheelchair, joined_at, state
                from party join performance on performance.id = performance_id join show on show.id = show_id
                where customer_id = $1 order by party.id) as mine),
            'links', array(select to_jsonb(mine) from (
                select spelling as code, target, title, tags, status, expires_at, created_at
                from link where owner_id = $1 order by created_at) as mine)
        )) as "json!""#,
        actor.id.0,
    );
    Ok(json.fetch_one(db).await?)
}
