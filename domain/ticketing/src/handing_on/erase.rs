//! Forgetting friends.

use accounts::Email;
use base::{
    Result,
    audit::{Action, Field},
    ids::BookingId,
};
use sqlx::PgConnection;

/// They go with their buyer, and so do their links.
pub async fn of_bookings(tx: &mut PgConnection, bookings: &[BookingId]) -> Result<()> {
    sqlx::query!(
        "with links as (delete from handover where ticket_id in (select id from ticket where booking_id = any($1)))
         update ticket set handed_to = null where booking_id = any($1) and handed_to is not null",
        bookings as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// The ticket still admits. An entry in the history has the time of its handover, since one transaction wrote both.
pub async fn of_friend(tx: &mut PgConnection, address: &Email) -> Result<()> {
    sqlx::query!(
        "with theirs as (update handover set email = null where email = $1
                         returning id, ticket_id, booking_id, created_at, taken_back_at),
              bounces as (update job set last_error = 'Erased'
                          where last_error is not null and key in (select 'handed-on.' || id from theirs)),
              history as (
                  update audit_entry
                  set changes = (select coalesce(jsonb_agg(change), '[]') from jsonb_array_elements(changes) as change
                                 where change ->> 'field' <> $3)
                  where action = $2 and (subject_id, at) in (select booking_id, created_at from theirs))
         update ticket set handed_to = '—' where id in (select ticket_id from theirs where taken_back_at is null)",
        address.as_str(),
        Action::HandedOn.name(),
        Field::Name.name(),
    )
    .execute(tx)
    .await?;
    Ok(())
}
