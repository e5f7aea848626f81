//! Whom a booking is for, as typed at the desk, and correcting it.

use accounts::Email;
use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::{BookingId, CustomerId},
    messages::Language,
    msg, person, secret, text,
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool};

use crate::{
    customers,
    orders::{Booking, Event, order::Guest, record},
    rights,
};

/// A walk-up gives none of it. Its JSON is part of a sale's fingerprint, which stored keys are compared with.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Contact<'a> {
    /// The one that staff found for this person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<CustomerId>,
    pub name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub reading: &'a str,
    pub phone: &'a str,
    pub email: &'a str,
    /// For staff only.
    pub note: &'a str,
    /// The code of the one to write to them in.
    #[serde(skip)]
    pub language: &'a str,
}

impl Contact<'_> {
    pub(crate) fn guest(self) -> Result<Guest> {
        Ok(Guest {
            record: self.record,
            name: text::optional_line("name", self.name, 200)?.unwrap_or_default(),
            reading: person::reading(self.reading)?,
            phone: person::phone(self.phone)?,
            email: (!self.email.trim().is_empty()).then(|| Email::parse(self.email)).transpose()?,
            note: text::optional_line("note", self.note, 500)?,
        })
    }

    pub(super) fn language(self) -> Result<Option<Language>> {
        (!self.language.trim().is_empty()).then(|| Language::parse(self.language)).transpose()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Corrected {
    Nothing,
    Details,
    /// The tickets had been mailed to a wrong address, so they have new codes.
    DetailsAndCodes,
}

/// `seen` is the version that the change was made from. An erased booking takes no new details, because nothing
/// would erase it a second time.
pub async fn change_contact(
    db: &PgPool,
    actor: Actor,
    id: BookingId,
    seen: Option<i32>,
    contact: Contact<'_>,
) -> Result<Corrected> {
    rights::for_booking(db, actor, Role::Seller, id).await?;
    let mut tx = db.begin().await?;
    let old = record::lock(&mut tx, id).await?;
    Error::unless_current(seen, old.version)?;
    if old.is_erased {
        return Err(Error::invalid("name", msg!("erased-takes-no-details")));
    }
    let guest = match &old.email {
        // Its spelling stays, even if it would be stored in another today.
        Some(email) if Email::identity(email.as_str()) == Email::identity(contact.email) => {
            Guest { email: old.email.clone(), ..Contact { email: "", ..contact }.guest()? }
        }
        _ => contact.guest()?,
    };
    if guest.name.is_empty() && !old.name.is_empty() {
        return Err(Error::invalid("name", msg!("text-missing", field = "name")));
    }
    let language = contact.language()?;
    let is_as_it_was = (&guest.name, &guest.reading, &guest.email, &guest.phone, &guest.note, language)
        == (&old.name, &old.reading, &old.email, &old.phone, &old.note, old.language);
    let names_another_record = old.customer.is_none() && guest.record.is_some() && guest.record != old.record;
    if is_as_it_was && !names_another_record {
        return Ok(Corrected::Nothing);
    }
    sqlx::query!(
        "update booking
         set name = $2, reading = $3, email = $4, phone = $5, note = $6, language = $7,
             search_text = person_search_text($2, $3, $4, $5), version = version + 1
         where id = $1",
        id.0,
        guest.name,
        guest.reading,
        guest.email.as_ref().map(Email::as_str),
        guest.phone,
        guest.note,
        language.map(Language::code),
    )
    .execute(&mut *tx)
    .await?;
    let went_astray = old.email.is_some() && old.email != guest.email;
    let has_another_record = if went_astray && return_to_guest(&mut tx, id).await? {
        let (old, guest) =
            (Booking { customer: old.guest, record: None, ..old.clone() }, Guest { record: None, ..guest });
        customers::follow_correction(&mut tx, actor, &old, &guest).await?
    } else {
        customers::follow_correction(&mut tx, actor, &old, &guest).await?
    };
    if is_as_it_was && !has_another_record {
        return Ok(Corrected::Nothing);
    }
    if went_astray {
        reissue(&mut tx, &old).await?;
    }
    let new = record::load(&mut tx, id).await?;
    Event::DetailsChanged { old: &old, new: &new, reissued: went_astray }.emit(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(if went_astray { Corrected::DetailsAndCodes } else { Corrected::Details })
}

/// An account that took a guest's booking over had no claim to it but the wrong address. Whoever opens the link that
/// goes to the right one takes it over next. An unpaid booking rests on the staff's word instead, since nothing is
/// mailed for one that is neither proved nor paid for. False if no account had.
async fn return_to_guest(tx: &mut PgConnection, id: BookingId) -> Result<bool> {
    let returned = sqlx::query!(
        "update booking
         set customer_id = guest_id,
             is_unproved = status = 'confirmed' and email is not null
                           and exists (select from ledger where booking_id = $1 and kind = 'payment')
         where id = $1 and customer_id <> guest_id
           and email is distinct from (select email from account where id = customer_id)",
        id.0,
    );
    Ok(returned.execute(tx).await?.rows_affected() == 1)
}

/// Ends all that was mailed to the wrong address. A waiting letter that the booking shares with that
/// address's other bookings goes on without it. Whoever got that mail may have handed tickets on, so those come back.
async fn reissue(tx: &mut PgConnection, booking: &Booking) -> Result<()> {
    let (tickets, secrets): (Vec<_>, Vec<_>) =
        booking.live_tickets().map(|ticket| (ticket.id, secret::generate())).unzip();
    sqlx::query!(
        "with links as (delete from ticket_link where booking_id = $1),
              codes as (update address_proof set code = default, wrong_tries = 0 where booking_id = $1),
              handovers as (update handover set taken_back_at = now(), friends_hash = code_hash(secret) from ticket
                            where ticket.id = ticket_id and ticket_id = any($2) and taken_back_at is null),
              letters as (update job set payload = jsonb_set(payload, '{bookings}', (payload -> 'bookings') - $1::text)
                          where (done_at is null and dead_at is null or dead_at is not null)
                            and payload -> 'bookings' ? $1::text and payload -> 'bookings' <> to_jsonb(array[$1]))
         update ticket set secret = new.secret, handed_to = null from unnest($2::uuid[], $3::text[]) as new (id, secret)
         where ticket.id = new.id",
        booking.id.0,
        tickets as _,
        &secrets,
    )
    .execute(tx)
    .await?;
    Ok(())
}
