//! Admission control: a cap on the work in flight and a short queue before it, so that overload is
//! refused at once and never reaches PostgreSQL.

use std::{sync::Arc, time::Duration};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Error, Result};

/// The queue's length is what bounds the wait. This is for when the work in flight is stuck.
const PATIENCE: Duration = Duration::from_secs(4);

/// Each kind of work queues by itself, so that none can starve another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Lane {
    Confirming,
    Holding,
    Browsing,
    Passwords,
    Shortening,
    Staff,
}

impl Lane {
    pub const ALL: [Self; 6] =
        [Self::Confirming, Self::Holding, Self::Browsing, Self::Passwords, Self::Shortening, Self::Staff];

    pub fn name(self) -> &'static str {
        match self {
            Self::Confirming => "confirming",
            Self::Holding => "holding",
            Self::Browsing => "browsing",
            Self::Passwords => "passwords",
            Self::Shortening => "shortening",
            Self::Staff => "staff",
        }
    }

    /// How many may work at once, and how many more may queue. Confirmations may use every
    /// connection. With ten or more, the other lanes together cannot, so some are always left for confirmations.
    fn size(self, connections: usize) -> (usize, usize) {
        let quarter = (connections / 4).max(1);
        match self {
            Self::Confirming => (connections, 12 * connections),
            Self::Holding | Self::Browsing | Self::Staff => (quarter, 8 * connections),
            // These spend their time hashing, or on connections of their own.
            Self::Passwords => (2, 8 * connections),
            Self::Shortening => (4, 8 * connections),
        }
    }
}

pub struct Lanes([Doors; Lane::ALL.len()]);

struct Doors {
    /// For working and queueing together.
    outer: Arc<Semaphore>,
    inner: Arc<Semaphore>,
}

/// The right to work, until it is dropped.
pub struct Permit {
    _outer: OwnedSemaphorePermit,
    _inner: OwnedSemaphorePermit,
}

impl Lanes {
    /// `connections` is the size of the app's pool.
    pub fn new(connections: u32) -> Self {
        Self(Lane::ALL.map(|lane| {
            let (working, queueing) = lane.size(connections as usize);
            Doors { outer: Semaphore::new(working + queueing).into(), inner: Semaphore::new(working).into() }
        }))
    }

    pub async fn enter(&self, lane: Lane) -> Result<Permit> {
        let doors = &self.0[lane as usize];
        let outer = doors.outer.clone().try_acquire_owned().map_err(|_| Error::Overloaded)?;
        match tokio::time::timeout(PATIENCE, doors.inner.clone().acquire_owned()).await {
            Ok(Ok(inner)) => Ok(Permit { _outer: outer, _inner: inner }),
            _ => Err(Error::Overloaded),
        }
    }
}
