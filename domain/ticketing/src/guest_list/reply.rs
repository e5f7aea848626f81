//! A guest's reply, through the link in their mail or by phone. It can change until they are seated.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    error::Refusal,
    ids::{InvitationId, PerformanceId},
    limits::Rate,
    messages::Message,
    msg, secret,
};
use sqlx::{PgConnection, PgPool};

use super::{Guest, MAX_SEATS, State, find};
use crate::programme::{Performance, Status, performance};

/// For opening a link and for replying, by the caller's address. A newsroom may share one.
pub const RATE: Rate = Rate { name: "guest-reply", burst: 60.0, per_second: 0.5 };

impl Guest {
    /// Staff may have taken a reply for more than the allowance.
    pub fn most_seats(&self) -> i32 {
        self.allowance.max(self.reply.unwrap_or(0))
    }

    /// None after a cancellation, which takes the place of their reply.
    pub fn standing_reply(&self) -> Option<i32> {
        self.reply.filter(|_| self.state() != State::Cancelled)
    }
}

/// Why its list is closed, if it is.
pub fn obstacle(performance: &Performance) -> Option<Message> {
    match performance.status {
        Status::Cancelled => Some(msg!("desk-is-cancelled", performance)),
        _ => performance.is_over().then(|| msg!("desk-is-over", performance)),
    }
}

pub(super) fn require_open(performance: &Performance) -> Result<()> {
    obstacle(performance).map_or(Ok(()), |why| Err(Refusal::NotOnSale.because(why)))
}

/// The secret is made when the mail is sent, and only its hash is kept.
pub async fn issue_link(db: &mut PgConnection, id: InvitationId) -> Result<String> {
    let token = secret::generate();
    sqlx::query!("insert into invitation_link (hash, invitation_id) values ($1, $2)", secret::hash(&token), id.0)
        .execute(db)
        .await?;
    Ok(token)
}

/// It changes nothing, since a mail program may open any link.
pub async fn open(db: &PgPool, token: &str) -> Result<(Guest, Performance)> {
    let mut db = db.acquire().await?;
    let id = sqlx::query_scalar!("select invitation_id from invitation_link where hash = $1", secret::hash(token));
    let id = id.fetch_optional(&mut *db).await?;
    with_date(&mut db, id).await
}

/// `seats` is 0 for a no. False if that was their reply already.
pub async fn by_link(db: &PgPool, token: &str, seats: i32) -> Result<bool> {
    let mut tx = db.begin().await?;
    let id = sqlx::query_scalar!(
        "select id from invitation where id = (select invitation_id from invitation_link where hash = $1)
         for no key update",
        secret::hash(token),
    );
    let id = id.fetch_optional(&mut *tx).await?;
    let (guest, performance) = with_date(&mut tx, id).await?;
    if guest.is_seated() {
        return Err(Error::Stale(msg!("reply-is-seated")));
    }
    let is_changed = note(&mut tx, &performance, &guest, seats, guest.most_seats()).await?;
    tx.commit().await?;
    Ok(is_changed)
}

/// The same by staff, whom the allowance does not bind.
pub async fn enter(db: &PgPool, actor: Actor, date: PerformanceId, id: InvitationId, seats: i32) -> Result<bool> {
    let mut tx = db.begin().await?;
    let (performance, listed) = super::lock(&mut tx, actor, Role::Seller, date).await?;
    let guest = listed.iter().find(|guest| guest.id == id).ok_or_else(InvitationId::not_found)?;
    if guest.is_seated() {
        return Err(Error::Stale(msg!("guest-is-seated")));
    }
    if !note(&mut tx, &performance, guest, seats, MAX_SEATS).await? {
        return Ok(false);
    }
    let entry = Entry::new(Action::EnteredReply, date.0, &performance);
    entry.change(Field::Seats, guest.standing_reply(), seats).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

async fn with_date(db: &mut PgConnection, id: Option<InvitationId>) -> Result<(Guest, Performance)> {
    let guest = find(&mut *db, id.ok_or_else(InvitationId::not_found)?).await?.ok_or_else(InvitationId::not_found)?;
    let performance = performance::load(db, guest.performance).await?;
    Ok((guest, performance))
}

async fn note(tx: &mut PgConnection, performance: &Performance, guest: &Guest, seats: i32, most: i32) -> Result<bool> {
    require_open(performance)?;
    if !(0..=most).contains(&seats) {
        return Err(Error::invalid("seats", msg!("reply-too-many", count = most)));
    } else if guest.standing_reply() == Some(seats) && !guest.knows_an_old_start(performance) {
        return Ok(false);
    }
    store(tx, guest.id, seats).await.map(|()| true)
}

/// The guest is locked, and has no live ticket. The reply is for the date as it is now.
pub(super) async fn store(tx: &mut PgConnection, id: InvitationId, seats: i32) -> Result<()> {
    super::upkeep::keep_corrections(tx, &[id]).await?;
    sqlx::query!(
        "update invitation set reply = $2, booking_id = null, invited_for = starts_at
         from performance where invitation.id = $1 and performance.id = performance_id",
        id.0,
        seats,
    )
    .execute(tx)
    .await?;
    Ok(())
}
