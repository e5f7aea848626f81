//! The guests of one date, such as a press night. Staff paste their names, invite them by mail, and seat those who
//! accept from a block, at no charge.
//!
//! Locks are taken in this order: the performance, shared; its list; a guest; and then as for any order.

mod add;
mod invite;
mod paste;
pub mod reply;
mod seat;
mod upkeep;

use accounts::Email;
pub use add::{Added, add, remove};
use base::{
    Result,
    actor::{Actor, Role},
    ids::{BookingId, InvitationId, PerformanceId},
    messages::Language,
};
use chrono::{DateTime, Utc};
pub use invite::{MAX_WORDS, Mailing, invite, obstacle_to_inviting};
pub use seat::{Seated, seat, unseat};
use sqlx::{PgConnection, PgExecutor, PgPool};
pub use upkeep::{Whose, erase, transfer};

use crate::{
    programme::{Performance, performance},
    rights,
};

pub const MAX_GUESTS: usize = 500;
/// For one guest and their company.
pub const MAX_SEATS: i32 = 20;

#[derive(Clone, Debug)]
pub struct Guest {
    pub id: InvitationId,
    pub performance: PerformanceId,
    pub name: String,
    pub email: Option<Email>,
    /// For staff only.
    pub note: Option<String>,
    /// The most seats that they can ask for by themselves.
    pub allowance: i32,
    /// The start that their invitation named, or that they have replied for since.
    pub invited_for: Option<DateTime<Utc>>,
    pub language: Option<Language>,
    /// What staff wrote in their invitation.
    pub words: Option<String>,
    /// How many are coming. 0 is a no.
    pub reply: Option<i32>,
    pub booking: Option<BookingId>,
    /// Of that booking.
    pub live_tickets: i64,
    /// The start that its tickets are for, if that is another date's.
    pub moved_to: Option<DateTime<Utc>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Listed,
    Invited,
    Declined,
    /// They wait for so many seats.
    Accepted(i32),
    Seated(i64),
    /// Their booking was. They are seated again only after a new reply.
    Cancelled,
}

impl Guest {
    pub fn state(&self) -> State {
        match (self.booking, self.reply) {
            (Some(_), _) if self.live_tickets > 0 => State::Seated(self.live_tickets),
            (Some(_), _) => State::Cancelled,
            (None, Some(0)) => State::Declined,
            (None, Some(seats)) => State::Accepted(seats),
            (None, None) if self.invited_for.is_some() => State::Invited,
            (None, None) => State::Listed,
        }
    }

    pub fn is_seated(&self) -> bool {
        matches!(self.state(), State::Seated(_))
    }

    /// The date has been moved, or its house transferred, since they were invited.
    pub fn knows_an_old_start(&self, performance: &Performance) -> bool {
        !self.is_seated() && self.invited_for.is_some_and(|start| start != performance.starts_at.utc())
    }

    pub fn is_to_be_invited(&self, performance: &Performance) -> bool {
        self.email.is_some() && (self.state() == State::Listed || self.knows_an_old_start(performance))
    }
}

/// In the order in which they were added.
pub async fn list(db: &PgPool, actor: Actor, id: PerformanceId) -> Result<Vec<Guest>> {
    rights::for_performance(db, actor, Role::Seller, id).await?;
    load(db, Some(id), None).await
}

/// None if they have been removed or erased.
pub async fn find(db: impl PgExecutor<'_>, id: InvitationId) -> Result<Option<Guest>> {
    Ok(load(db, None, Some(id)).await?.pop())
}

pub async fn get(db: &PgPool, actor: Actor, performance: PerformanceId, id: InvitationId) -> Result<Guest> {
    rights::for_performance(db, actor, Role::Seller, performance).await?;
    find(db, id).await?.filter(|guest| guest.performance == performance).ok_or_else(InvitationId::not_found)
}

/// Keeps other staff, and the guests' own replies, off the list until the transaction ends.
async fn lock(tx: &mut PgConnection, actor: Actor, role: Role, id: PerformanceId) -> Result<(Performance, Vec<Guest>)> {
    rights::for_performance(&mut *tx, actor, role, id).await?;
    let performance = performance::lock_shared(tx, id).await?;
    sqlx::query!("select from performance where id = $1 for no key update", id.0).execute(&mut *tx).await?;
    sqlx::query!("select from invitation where performance_id = $1 order by id for no key update", id.0)
        .execute(&mut *tx)
        .await?;
    Ok((performance, load(tx, Some(id), None).await?))
}

async fn load(
    db: impl PgExecutor<'_>,
    performance: Option<PerformanceId>,
    id: Option<InvitationId>,
) -> Result<Vec<Guest>> {
    let guests = sqlx::query_as!(
        Guest,
        r#"select id, performance_id as performance, name, email, note, allowance, invited_for, language, words, reply,
                  booking_id as booking,
                  (select count(*) from ticket
                   where ticket.booking_id = invitation.booking_id and cancelled_at is null) as "live_tickets!",
                  (select starts_at from booking join performance on performance.id = booking.performance_id
                   where booking.id = booking_id and performance.id <> invitation.performance_id
                     and booking.status = 'confirmed') as moved_to
           from invitation where performance_id = $1 or id = $2 order by id"#,
        performance.map(|id| id.0),
        id.map(|id| id.0),
    );
    Ok(guests.fetch_all(db).await?)
}
