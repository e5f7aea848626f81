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
/// If they expect to come on the old date only, it is that entry which stays, so that they are told and invited again.
pub async fn transfer(tx: &mut PgConnection, from: PerformanceId, to: PerformanceId) -> Result<()> {
    let twice = sqlx::query_scalar!(
        r#"select case when old.invited_for is not null and old.reply is distinct from 0 and new.booking_id is null
                            and coalesce(new.reply = 0, new.invited_for is null)
                       then new.id else old.id end as "id!: InvitationId"
           from invitation as old join invitation as new using (email)
           where old.performance_id = $1 and old.booking_id is null and new.performance_id = $2"#,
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

/// The guests are locked, and are about to lose their bookings, on which the desk may have corrected their details.
/// The links that went to a wrong address end.
pub(super) async fn keep_corrections(tx: &mut PgConnection, guests: &[InvitationId]) -> Result<()> {
    sqlx::query!(
        "with booked as (
             select invitation.id, booking.name, booking.email,
                    booking.email is distinct from invitation.email as went_astray
             from invitation join booking on booking.id = booking_id
             where invitation.id = any($1) and erased_at is null),
         links as (delete from invitation_link where invitation_id in (select id from booked where went_astray))
         update invitation set name = booked.name, email = booked.email from booked where invitation.id = booked.id",
        guests as _,
    )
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
