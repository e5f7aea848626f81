//! What a transfer and an erasure do with the lists. Their callers have checked the rights.

use accounts::Email;
use base::{
    Result,
    ids::{BookingId, InvitationId, PerformanceId},
};
use sqlx::PgConnection;

#[derive(Clone, Copy, Debug)]
pub enum Whose<'a> {
    Guest(InvitationId),
    Address(&'a Email),
    Bookings(&'a [BookingId]),
    Date(PerformanceId),
}

/// Both dates are locked. Someone who is on both lists, and has no seats on the old date, stays on the new one once.
pub async fn transfer(tx: &mut PgConnection, from: PerformanceId, to: PerformanceId) -> Result<()> {
    let twice = sqlx::query_scalar!(
        "select id from invitation
         where performance_id = $1 and booking_id is null
           and email in (select email from invitation where performance_id = $2)",
        from.0,
        to.0,
    );
    for id in twice.fetch_all(&mut *tx).await? {
        erase(tx, Whose::Guest(id)).await?;
    }
    sqlx::query!("update invitation set performance_id = $2 where performance_id = $1", from.0, to.0)
        .execute(tx)
        .await?;
    Ok(())
}

/// Also from a mail server's refusal, which may quote the address.
pub async fn erase(tx: &mut PgConnection, whose: Whose<'_>) -> Result<()> {
    let (id, email, bookings, date) = match whose {
        Whose::Guest(id) => (Some(id.0), None, None, None),
        Whose::Address(email) => (None, Some(email.as_str()), None, None),
        Whose::Bookings(bookings) => (None, None, Some(bookings), None),
        Whose::Date(date) => (None, None, None, Some(date.0)),
    };
    sqlx::query!(
        "with gone as (delete from invitation
                       where id = $1 or email = $2 or booking_id = any($3) or performance_id = $4 returning id)
         update job set last_error = 'Erased'
         where exists (table gone) and last_error is not null
           and payload ->> 'invitation' in (select id::text from gone)",
        id,
        email,
        bookings as _,
        date,
    )
    .execute(tx)
    .await?;
    Ok(())
}
