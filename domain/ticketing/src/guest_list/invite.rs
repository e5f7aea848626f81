//! Inviting by mail. Each guest is invited once, and again only if the date has moved, which ends their reply.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    error::Refusal,
    ids::PerformanceId,
    messages::{Language, Message},
    msg,
    outbox::Job,
    text,
};
use sqlx::PgPool;
use uuid::Uuid;

use super::reply;
use crate::programme::{Performance, Status};

pub const MAX_WORDS: usize = 2_000;

#[derive(Clone, Copy, Debug)]
pub struct Mailing<'a> {
    /// The staff's own.
    pub words: &'a str,
    /// Of all that stands around them, and later of the tickets' mail.
    pub language: Language,
    /// How many guests it was to go to, when staff saw it.
    pub count_seen: Option<usize>,
}

impl Mailing<'_> {
    pub fn tidied_words(&self) -> Result<String> {
        let words = text::paragraphs("words", self.words, MAX_WORDS)?;
        if words.is_empty() { Err(Error::invalid("words", msg!("text-missing", field = "words"))) } else { Ok(words) }
    }
}

/// A draft is none, since invitations often go out before a date is announced.
pub fn obstacle_to_inviting(performance: &Performance) -> Option<Message> {
    match performance.status {
        Status::Postponed => Some(msg!("guests-date-is-postponed")),
        _ => reply::obstacle(performance),
    }
}

/// Returns how many are mailed.
pub async fn invite(db: &PgPool, actor: Actor, id: PerformanceId, mailing: Mailing<'_>) -> Result<usize> {
    let mut tx = db.begin().await?;
    let (performance, listed) = super::lock(&mut tx, actor, Role::Operator, id).await?;
    let words = mailing.tidied_words()?;
    obstacle_to_inviting(&performance).map_or(Ok(()), |why| Err(Refusal::NotOnSale.because(why)))?;
    let ids: Vec<_> =
        listed.iter().filter(|guest| guest.is_to_be_invited(&performance)).map(|guest| guest.id).collect();
    if ids.is_empty() {
        return Ok(0);
    } else if mailing.count_seen.is_some_and(|seen| seen != ids.len()) {
        return Err(Error::Stale(msg!("guests-recipients-changed", count = ids.len())));
    }
    super::upkeep::keep_corrections(&mut tx, &ids).await?;
    sqlx::query!(
        "update invitation set invited_for = $2, language = $3, words = $4, reply = null, booking_id = null
         where id = any($1)",
        &ids as _,
        performance.starts_at.utc(),
        mailing.language.code(),
        words,
    )
    .execute(&mut *tx)
    .await?;
    let request = Uuid::now_v7();
    let jobs: Vec<_> = ids.iter().map(|&invitation| Job::GuestInvited { invitation, request }).collect();
    Job::enqueue_in_bulk(&mut tx, jobs).await?;
    Entry::new(Action::InvitedGuests, id.0, &performance).with(Field::Guests, ids.len()).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(ids.len())
}
