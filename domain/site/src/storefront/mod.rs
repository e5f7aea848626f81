//! The way in for the public. It checks the rate limit and the waiting room before a request's
//! transaction, and tells the other apps of the change after it.

mod batcher;

mod form_memory;
mod guessing;
mod guests;
mod lottery;
mod paying;
mod presale;
mod rescheduled;
mod seats;
mod second_factor;
mod signing_in;
mod snapshot_cache;
mod turns;

use std::sync::Arc;

use accounts::Login;
use base::{flags::Flags, limits::Limiter};
pub use form_memory::{Earlier, Sending};
use fred::prelude::Client;
pub use guessing::asked_from;
pub use presale::Opening;
pub use snapshot_cache::{Snapshot, SnapshotCache};
use sqlx::PgPool;
use ticketing::{orders::Placed, waiting_room::Rooms};
pub use turns::Turn;
use uuid::Uuid;

use self::{batcher::Batcher, form_memory::FormMemory};
use crate::{change_bus::ChangeBus, payments::Payments};

pub struct Storefront {
    db: PgPool,
    pub limiter: Limiter,
    rooms: Rooms,
    forms: FormMemory,
    orders: Batcher<Placed>,
    sessions: Batcher<Login>,
    pub snapshots: SnapshotCache,
    pub changes: ChangeBus,
    pub flags: Arc<Flags>,
    /// None on a site that takes no money online.
    pub payments: Option<Payments>,
}

impl Storefront {
    /// `rate_scale` multiplies every token bucket.
    pub fn new(db: PgPool, kv: &Client, site: Uuid, rate_scale: f64) -> Self {
        Self {
            limiter: Limiter::new(kv.clone(), site, rate_scale),
            rooms: Rooms::new(kv.clone(), site),
            forms: FormMemory::new(kv.clone(), site),
            // Half of those that the lane lets work, so that the app prepares one half while the database writes the other.
            orders: Batcher::spawn(db.clone(), (db.options().get_max_connections() as usize).div_ceil(2)),
            sessions: Batcher::spawn(db.clone(), usize::MAX),
            snapshots: SnapshotCache::new(db.clone()),
            changes: ChangeBus::new(kv.clone(), site),
            flags: Arc::default(),
            payments: None,
            db,
        }
    }

    pub fn with_payments(self, payments: impl Into<Option<Payments>>) -> Self {
        Self { payments: payments.into(), ..self }
    }
}
