//! Removing a date, a show or a hall that was made by mistake. Its short links, and its dates', are disabled with it.

use base::{Error, Result, actor::Actor, error::Refusal, ids::ChannelId, msg, secret};
use links::Links;
use sqlx::{PgConnection, PgPool};
use ticketing::scheduling::removal::{Extent, Subject};

use crate::channels::{self, Channel, Owner};

#[derive(Debug)]
pub struct Removal {
    pub extent: Extent,
    pub channels: Vec<Channel<String>>,
}

impl Removal {
    /// Says to `remove` that staff have seen exactly this.
    pub fn approval(&self) -> String {
        let Extent { customers, guests, .. } = self.extent;
        secret::digest(&format!("{:?}", (self.extent.date_ids(), self.channel_ids(), customers, guests)))
    }

    pub fn require_allowed(&self) -> Result<()> {
        if let Some(performance) = &self.extent.entered {
            return Err(Refusal::InALottery.because(msg!("lottery-bars-removal", performance)));
        }
        let obstacle = match (&self.extent.booked, &self.extent.allocated) {
            (Some(performance), _) => msg!("removal-has-bookings", performance),
            (None, Some(performance)) => msg!("removal-has-allocations", performance),
            (None, None) => return Ok(()),
        };
        Err(Refusal::SeatsSold.because(obstacle))
    }

    fn channel_ids(&self) -> Vec<ChannelId> {
        self.channels.iter().map(|channel| channel.id).collect()
    }

    async fn of(db: &mut PgConnection, actor: Actor, subject: Subject) -> Result<Self> {
        let extent = subject.extent(db, actor).await?;
        let show = if let Subject::Show(id) = subject { Some(Owner::Show(id)) } else { None };
        let owners = Vec::from_iter(extent.date_ids().into_iter().map(Owner::Date).chain(show));
        Ok(Self { channels: channels::of_owners(db, actor.shows, &owners).await?, extent })
    }
}

/// What `remove` would do.
pub async fn removal(db: &PgPool, actor: Actor, subject: Subject) -> Result<Removal> {
    subject.require_right(db, actor).await?;
    Removal::of(&mut *db.acquire().await?, actor, subject).await
}

/// With an `approval`, it is refused if it would now touch anything else.
pub async fn remove(
    db: &PgPool,
    links: &Links,
    actor: Actor,
    subject: Subject,
    approval: Option<&str>,
) -> Result<Removal> {
    subject.require_right(db, actor).await?;
    let mut tx = db.begin().await?;
    subject.lock(&mut tx).await?;
    let removal = Removal::of(&mut tx, actor, subject).await?;
    removal.require_allowed()?;
    if approval.is_some_and(|approval| approval != removal.approval()) {
        return Err(Error::Stale(msg!("removal-changed-meanwhile")));
    }
    let closed = channels::close(&mut tx, &removal.channel_ids()).await?;
    removal.extent.delete(&mut tx, actor).await?;
    tx.commit().await?;
    closed.disable_if_possible(links).await;
    Ok(removal)
}
