//! Whom a booking is for, as typed at the desk, and correcting it.

use accounts::Email;
use base::{
    Error, Result,
    actor::{Actor, Role},
    audit,
    ids::BookingId,
    outbox::Job,
    secret, text,
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::orders::{Booking, order::Guest, record};

/// Only the name is needed.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Contact<'a> {
    pub name: &'a str,
    pub phone: &'a str,
    pub email: &'a str,
    /// For staff only.
    pub note: &'a str,
}

impl Contact<'_> {
    pub(super) fn parse(self) -> Result<Guest> {
        Ok(Guest {
            name: text::line("name", self.name, 200)?,
            phone: text::optional_line("phone", self.phone, 40)?,
            email: (!self.email.trim().is_empty()).then(|| Email::parse(self.email)).transpose()?,
            note: text::optional_line("note", self.note, 500)?,
        })
    }
}

/// `seen` is the version that the change was made from. True if the tickets have new codes. An erased
/// booking takes no new details, because nothing would erase it a second time.
pub async fn change_contact(
    db: &PgPool,
    actor: Actor,
    id: BookingId,
    seen: Option<i32>,
    contact: Contact<'_>,
) -> Result<bool> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let old = record::lock(&mut tx, id).await?;
    Error::unless_current(seen, old.version)?;
    let new = match &old.email {
        // Its spelling stays, even if it would be stored in another today.
        Some(email) if Email::identity(email.as_str()) == Email::identity(contact.email) => {
            Guest { email: old.email.clone(), ..Contact { email: "", ..contact }.parse()? }
        }
        _ => contact.parse()?,
    };
    let email = new.email.as_ref().map(Email::as_str);
    let changed = sqlx::query!(
        "update booking
         set name = $2, phone = $3, email = $4, note = $5, search_text = search_text($2, $4, $3), version = version + 1
         where id = $1 and erased_at is null",
        id.0,
        new.name,
        new.phone,
        email,
        new.note,
    )
    .execute(&mut *tx)
    .await?;
    if changed.rows_affected() == 0 {
        return Err(Error::invalid("name", "This booking’s details have been erased, so it cannot be given new ones."));
    }
    let went_astray = old.email.is_some() && old.email != new.email;
    if went_astray {
        reissue(&mut tx, &old).await?;
    }
    audit::Entry::new("Changed the details", id.0, &old.reference)
        .change("Name", old.name, &new.name)
        .change("Phone", old.phone.unwrap_or_default(), new.phone.as_deref().unwrap_or_default())
        .change("Email", old.email.as_ref().map_or("", |email| email.as_str()), email.unwrap_or_default())
        .change("Note", old.note.unwrap_or_default(), new.note.as_deref().unwrap_or_default())
        .with("QR codes", if went_astray { "replaced" } else { "" })
        .record_if_changed(&mut tx, actor)
        .await?;
    tx.commit().await?;
    Ok(went_astray)
}

/// Ends all that was mailed to the wrong address, and mails the booking as it stands to the right one.
/// A waiting letter that it shares with the old address's other bookings goes on without it.
async fn reissue(tx: &mut PgConnection, booking: &Booking) -> Result<()> {
    let (tickets, secrets): (Vec<_>, Vec<_>) =
        booking.live_tickets().map(|ticket| (ticket.id, secret::generate())).unzip();
    sqlx::query!(
        "with links as (delete from ticket_link where booking_id = $1),
              letters as (update job set payload = jsonb_set(payload, '{bookings}', (payload -> 'bookings') - $1::text)
                          where (done_at is null and dead_at is null or dead_at is not null)
                            and payload -> 'bookings' ? $1::text and payload -> 'bookings' <> to_jsonb(array[$1]))
         update ticket set secret = new.secret from unnest($2::uuid[], $3::text[]) as new (id, secret)
         where ticket.id = new.id",
        booking.id.0,
        tickets as _,
        &secrets,
    )
    .execute(&mut *tx)
    .await?;
    Job::BookingResent { booking: booking.id, request: Uuid::now_v7() }.enqueue(tx).await.map(drop)
}
