//! Taking the person out of a booking. Its tickets, seats, prices and ledger rows stay, so every total does.

use base::{Result, audit::Field, ids::BookingId};
use sqlx::{PgConnection, PgPool};

const BATCH: i64 = 500;

/// One batch, for one performance whose bookings have been kept long enough. False if none is left.
pub async fn erase_expired(db: &PgPool) -> Result<bool> {
    let mut tx = db.begin().await?;
    let performance = sqlx::query_scalar!(
        "select id from performance
         where erased_at is null and starts_at < now() - make_interval(days => (select keep_days from site))
           and (select bool_and(id in (table unsettled_booking)) is not true from booking
                where performance_id = performance.id and erased_at is null)
         order by starts_at limit 1 for no key update skip locked"
    );
    let Some(performance) = performance.fetch_optional(&mut *tx).await? else { return Ok(false) };

    let bookings = sqlx::query_scalar!(
        "select id from booking where performance_id = $1 and erased_at is null and id not in (table unsettled_booking)
         order by id limit $2",
        performance.0,
        BATCH,
    )
    .fetch_all(&mut *tx)
    .await?;
    if bookings.is_empty() {
        sqlx::query!(
            "with holds as (delete from hold where performance_id = $1),
                  parties as (delete from waiting_party where performance_id = $1),
                  marks as (update stock set held_by = null, held_until = null
                            where performance_id = $1 and held_by is not null)
             update performance set erased_at = now() where id = $1",
            performance.0,
        )
        .execute(&mut *tx)
        .await?;
    }
    erase(&mut tx, &bookings).await?;
    tx.commit().await?;
    Ok(true)
}

/// Also from their history, which quotes what staff typed and says who booked, and from a mail
/// server's refusal, which may quote the address.
pub(super) async fn erase(tx: &mut PgConnection, bookings: &[BookingId]) -> Result<()> {
    // A statement of its own, so that the next one sees the history of any change that this waited for.
    sqlx::query!("select from booking where id = any($1) order by id for no key update", bookings as _)
        .execute(&mut *tx)
        .await?;
    sqlx::query!(
        "with links as (delete from ticket_link where booking_id = any($1)),
              receipts as (update receipt set name = null where booking_id = any($1)),
              refunds as (update refund set reason = '' where booking_id = any($1) and reason <> ''),
              checkouts as (update checkout set url = null where booking_id = any($1) and url is not null),
              bounces as (
                  update job set last_error = 'Erased'
                  where last_error is not null
                    and coalesce(payload -> 'bookings', payload -> 'booking') ?| $1::uuid[]::text[]),
              history as (
                  update audit_entry
                  set actor_id = nullif(actor_id, customer_id),
                      changes = (select coalesce(jsonb_agg(change), '[]') from jsonb_array_elements(changes) as change
                                 where change ->> 'field' = any($2))
                  from booking where booking.id = any($1) and subject_id = booking.id)
         update booking
         set customer_id = null, name = 'Erased', reading = null, email = null, phone = null, language = null,
             note = null, search_text = '', erased_at = now()
         where id = any($1)",
        bookings as _,
        &Field::IMPERSONAL.map(Field::name) as &[&str],
    )
    .execute(tx)
    .await?;
    Ok(())
}
