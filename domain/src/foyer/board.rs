//! What this app last read of each performance, so that any number of viewers cost one read.
//! It is for showing: the locked rows decide every booking.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use moka::future::Cache;
use sqlx::PgPool;

use crate::{
    Error, Result,
    actor::{Actor, Role},
    ids::{AccountId, PerformanceId, SeatId},
    inventory::{Availability, Layout, Mark, Performance, Sale, performance},
    site::{self, Site},
};

/// With the time to read it and to send it, a change is on screen within a second.
const LIFETIME: Duration = Duration::from_millis(800);

#[derive(Clone)]
pub struct Snapshot {
    pub performance: Performance,
    pub layout: Arc<Layout>,
    pub availability: Availability,
    /// When the reading began. It shows everything that was committed before.
    pub read_at: Instant,
    /// It may differ from what others were shown for the same `read_at`.
    pub is_personal: bool,
}

impl Snapshot {
    /// Changes when a map can no longer be brought up to date seat by seat.
    pub fn stage(&self) -> String {
        let sale = if self.performance.sale() == Sale::Open { "open" } else { "shut" };
        format!("{}-{sale}", self.layout.revision)
    }

    /// Wheelchair places may be left.
    pub fn is_sold_out_for(&self, customer: Option<AccountId>) -> bool {
        let mut ordinary = self.layout.seats().filter(|(_, seat)| seat.mark != Some(Mark::Wheelchair));
        !ordinary.any(|(id, _)| self.availability.status(id).is_open_to(customer))
    }
}

pub struct Board {
    db: PgPool,
    site: Cache<(), Site>,
    performances: Cache<PerformanceId, (Arc<Performance>, Instant)>,
    snapshots: Cache<PerformanceId, Snapshot>,
}

impl Board {
    pub(super) fn new(db: PgPool) -> Self {
        Self {
            db,
            site: Cache::builder().time_to_live(LIFETIME).build(),
            performances: Cache::builder().time_to_live(LIFETIME).build(),
            snapshots: Cache::builder().time_to_live(LIFETIME).build(),
        }
    }

    pub async fn site(&self) -> Result<Site> {
        self.site.try_get_with((), site::load(&self.db)).await.map_err(Error::shared)
    }

    /// Drafts too. Its clock has gone on since it was read, so a sale opens on time.
    pub async fn performance(&self, id: PerformanceId) -> Result<Performance> {
        let read = async { Ok((Arc::new(performance::load(&self.db, id).await?), Instant::now())) };
        let (performance, at) = self.performances.try_get_with(id, Box::pin(read)).await.map_err(Error::shared)?;
        Ok(Performance { as_of: performance.as_of + at.elapsed(), ..Performance::clone(&performance) })
    }

    /// As `viewer` may see it. A customer's own seats are read afresh, and so are those that they
    /// `ask_about`. For an operator, everything is.
    pub async fn view(&self, viewer: Option<Actor>, id: PerformanceId, ask_about: &[SeatId]) -> Result<Snapshot> {
        if viewer.is_some_and(|actor| actor.is(Role::Operator)) {
            return Ok(Snapshot { is_personal: true, ..self.read(id).await? });
        }
        let mut snapshot = self.latest(id).await?;
        snapshot.performance.as_of += snapshot.read_at.elapsed();
        snapshot.performance.require_visible_to(viewer)?;
        if let Some(customer) = viewer {
            snapshot.is_personal = snapshot.availability.refresh_for(&self.db, id, customer.id, ask_about).await?;
        }
        Ok(snapshot)
    }

    /// Waits, if it must, for a reading that began after `instant`.
    pub async fn since(&self, id: PerformanceId, instant: Instant) -> Result<Snapshot> {
        loop {
            let snapshot = self.latest(id).await?;
            if snapshot.read_at >= instant {
                return Ok(snapshot);
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    /// Staff have changed something, and should see it at once.
    pub fn wipe(&self) {
        self.site.invalidate_all();
        self.performances.invalidate_all();
        self.snapshots.invalidate_all();
    }

    async fn latest(&self, id: PerformanceId) -> Result<Snapshot> {
        self.snapshots.try_get_with(id, Box::pin(self.read(id))).await.map_err(Error::shared)
    }

    async fn read(&self, id: PerformanceId) -> Result<Snapshot> {
        let read_at = Instant::now();
        let performance = performance::load(&self.db, id).await?;
        let layout = Layout::of(&self.db, &performance.hall).await?;
        let availability = Availability::of(&self.db, &performance).await?;
        Ok(Snapshot { performance, layout, availability, read_at, is_personal: false })
    }
}
