//! Removing a date, a show or a hall that was made by mistake. The dates' short links are disabled with it.

use base::{
    Error, Result,
    actor::{Actor, Role},
    error::Refusal,
    ids::ChannelId,
    msg, secret,
};
use sqlx::{PgConnection, PgPool};
use ticketing::scheduling::removal::{Extent, Subject};

use crate::channels::{self, Channel};

#[derive(Debug)]
pub struct Removal {
    pub extent: Extent,
    pub channels: Vec<Channel>,
}

impl Removal {
    /// Says to `remove` that staff have seen exactly this.
    pub fn approval(&self) -> String {
        secret::digest(&format!("{:?}", (self.extent.date_ids(), self.channel_ids(), self.extent.customers)))
    }

    pub fn require_allowed(&self) -> Result<()> {
        let Some(performance) = &self.extent.booked else { return Ok(()) };
        Err(Refusal::SeatsSold.because(msg!("removal-has-bookings", performance)))
    }

    fn channel_ids(&self) -> Vec<ChannelId> {
        self.channels.iter().map(|channel| channel.id).collect()
    }

    async fn of(db: &mut PgConnection, actor: Actor, subject: Subject) -> Result<Self> {
        let extent = subject.extent(db, actor).await?;
        Ok(Self { channels: channels::of_dates(db, &extent.date_ids()).await?, extent })
    }
}

/// What `remove` would do.
pub async fn removal(db: &PgPool, actor: Actor, subject: Subject) -> Result<Removal> {
    actor.require(Role::Operator)?;
    Removal::of(&mut *db.acquire().await?, actor, subject).await
}

/// With an `approval`, it is refused if it would now touch anything else.
pub async fn remove(db: &PgPool, actor: Actor, subject: Subject, approval: Option<&str>) -> Result<Removal> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    subject.lock(&mut tx).await?;
    let removal = Removal::of(&mut tx, actor, subject).await?;
    removal.require_allowed()?;
    if approval.is_some_and(|approval| approval != removal.approval()) {
        return Err(Error::Stale(msg!("removal-changed-meanwhile")));
    }
    channels::close(&mut tx, &removal.channel_ids()).await?;
    removal.extent.delete(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(removal)
}
