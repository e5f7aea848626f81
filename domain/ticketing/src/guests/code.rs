//! The code that shows a guest to be the reader of their address.

use accounts::{Email, unconfirmed};
use base::{Error, Result, actor::Actor, boxed, error::Refusal, ids::BookingId, msg, outbox::Job, text};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::proof::Proof;
use crate::orders::{Booking, Event, Status, record};

const DIGITS: usize = 6;
/// At one code. After that, only a new one works.
const MOST_TRIES: i32 = 5;
/// For one booking.
const MOST_MAILS: i32 = 3;

/// Returns the booking as it then stands. Repeating it changes nothing.
#[boxed]
pub async fn enter(db: &PgPool, owner: Actor, id: BookingId, typed: &str) -> Result<Booking> {
    let mut tx = db.begin().await?;
    let proof = Proof::lock(&mut tx, id).await?;
    if !is_waiting(&proof.booking, owner)? {
        return Ok(proof.booking);
    }
    let typed: String = text::narrow(typed).chars().filter(char::is_ascii_digit).collect();
    if typed.len() != DIGITS {
        return Err(Error::invalid("code", msg!("booking-code-has-digits", digits = DIGITS)));
    }
    let tried = sqlx::query!(
        r#"update address_proof set wrong_tries = wrong_tries + (code <> $2)::integer
           where booking_id = $1 and wrong_tries < $3 and times_sent > 0
           returning code = $2 as "is_right!", wrong_tries"#,
        id.0,
        typed,
        MOST_TRIES,
    );
    let outcome = match tried.fetch_optional(&mut *tx).await? {
        Some(tried) if tried.is_right => {
            proof.require_within_limits(&mut tx).await?;
            Ok(proof.accept(&mut tx).await?)
        }
        Some(tried) if tried.wrong_tries < MOST_TRIES => {
            Err(Error::invalid("code", msg!("booking-code-is-wrong", left = MOST_TRIES - tried.wrong_tries)))
        }
        _ => Err(Error::invalid("code", msg!("booking-code-is-spent"))),
    };
    tx.commit().await?;
    outcome
}

/// Mails it again, or a new one to `corrected` if that is another address. False if no code is awaited.
pub async fn send_again(db: &PgPool, owner: Actor, id: BookingId, corrected: Option<&str>) -> Result<bool> {
    let corrected = corrected.map(Email::parse).transpose()?;
    let mut tx = db.begin().await?;
    let mut booking = record::lock(&mut tx, id).await?;
    if !is_waiting(&booking, owner)? {
        return Ok(false);
    }
    if let Some(email) = corrected.filter(|email| booking.email.as_ref() != Some(email)) {
        booking = readdress(&mut tx, owner, &booking, email).await?;
    }
    send(&mut tx, &booking).await?;
    tx.commit().await?;
    Ok(true)
}

/// For a locked booking, unless it has had one.
pub(crate) async fn send_first(tx: &mut PgConnection, booking: &Booking) -> Result<()> {
    let sent = sqlx::query_scalar!("select times_sent from address_proof where booking_id = $1", booking.id.0);
    if sent.fetch_optional(&mut *tx).await? == Some(0) { send(tx, booking).await } else { Ok(()) }
}

/// For its mail. None if none has been asked for.
pub async fn of(db: &mut PgConnection, id: BookingId) -> Result<Option<String>> {
    let code = sqlx::query_scalar!("select code from address_proof where booking_id = $1 and times_sent > 0", id.0);
    Ok(code.fetch_optional(db).await?)
}

/// The code stays the same while it works, so a mail that comes late does too.
async fn send(tx: &mut PgConnection, booking: &Booking) -> Result<()> {
    let counted = sqlx::query!(
        "update address_proof
         set times_sent = times_sent + 1,
             code = case when wrong_tries < $3 then code else new_booking_code() end,
             wrong_tries = case when wrong_tries < $3 then wrong_tries else 0 end
         where booking_id = $1 and times_sent < $2",
        booking.id.0,
        MOST_MAILS,
        MOST_TRIES,
    );
    if counted.execute(&mut *tx).await?.rows_affected() == 0 {
        return Err(Refusal::LimitExceeded.because(msg!("booking-code-sent-enough", most = MOST_MAILS)));
    }
    let to = booking.email.as_ref().ok_or_else(|| Error::invalid("email", msg!("booking-has-no-address")))?;
    let job = Job::GuestCode { booking: booking.id, request: Uuid::now_v7() };
    if !unconfirmed::take_code(tx, &job, to).await? {
        let most = unconfirmed::MOST_CODES_IN_A_DAY;
        return Err(Error::invalid("email", msg!("booking-codes-unanswered", most)));
    }
    job.enqueue(tx).await.map(drop)
}

/// What went to the old address stops working.
async fn readdress(tx: &mut PgConnection, owner: Actor, old: &Booking, email: Email) -> Result<Booking> {
    sqlx::query!(
        "with links as (delete from ticket_link where booking_id = $1 and is_mailed),
              codes as (update address_proof set code = default, wrong_tries = 0 where booking_id = $1)
         update booking
         set email = $2, search_text = person_search_text(name, reading, $2, phone), version = version + 1
         where id = $1",
        old.id.0,
        email.as_str(),
    )
    .execute(&mut *tx)
    .await?;
    let new = Booking { email: Some(email), ..old.clone() };
    Event::DetailsChanged { old, new: &new, reissued: false }.emit(tx, owner).await?;
    Ok(new)
}

/// False if the booking has no need of a code. Refuses if it is too late for one.
fn is_waiting(booking: &Booking, owner: Actor) -> Result<bool> {
    let is_overdue = booking.pay_by.is_some_and(|deadline| deadline.utc() <= booking.performance.as_of);
    match booking.status {
        _ if booking.customer != Some(owner.id) => Err(BookingId::not_found()),
        _ if !booking.is_unproved => Ok(false),
        Status::Confirmed => Ok(false),
        Status::AwaitingPayment if !is_overdue => Ok(true),
        Status::Cancelled => Err(Refusal::TicketCancelled.because(msg!("my-booking-is-cancelled"))),
        Status::AwaitingPayment | Status::Expired => Err(Refusal::DeadlinePassed.because(msg!("booking-code-lapsed"))),
    }
}
