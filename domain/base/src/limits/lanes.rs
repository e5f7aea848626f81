//! Admission control: a cap on the work in flight and a short queue before it, so that overload is
//! refused at once and never reaches PostgreSQL.

use std::{cell::Cell, sync::Arc, time::Duration};

use moka::future::Cache;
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

pub struct Lanes {
    doors: [Doors; Lane::ALL.len()],
    /// The callers whom a staff page has lately let in.
    known_staff: Cache<u64, ()>,
}

struct Doors {
    queue_length: usize,
    /// For working and queueing together.
    outer: Arc<Semaphore>,
    inner: Arc<Semaphore>,
}

/// The right to work, until it is dropped.
pub struct Permit {
    _outer: OwnedSemaphorePermit,
    _inner: OwnedSemaphorePermit,
}

tokio::task_local! {
    static HELD: Cell<Option<Permit>>;
}

impl Permit {
    /// Keeps it until `work` ends, or calls [`leave_lane`].
    pub fn during<Work: Future>(self, work: Work) -> impl Future<Output = Work::Output> {
        HELD.scope(Cell::new(Some(self)), work)
    }
}

/// For a request that goes on to wait for another service, under a limit of that service's own. However slow that
/// is, the lane stays free for those who need only the database.
pub fn leave_lane() {
    let _ = HELD.try_with(Cell::take);
}

impl Lanes {
    /// `connections` is the size of the app's pool.
    pub fn new(connections: u32) -> Self {
        let doors = Lane::ALL.map(|lane| {
            let (working, queue_length) = lane.size(connections as usize);
            Doors {
                queue_length,
                outer: Semaphore::new(working + queue_length).into(),
                inner: Semaphore::new(working).into(),
            }
        });
        Self {
            doors,
            known_staff: Cache::builder().max_capacity(10_000).time_to_live(Duration::from_secs(12 * 3600)).build(),
        }
    }

    /// `caller` is a hash of their credentials.
    pub async fn know_as_staff(&self, caller: u64) {
        self.known_staff.insert(caller, ()).await;
    }

    /// Anyone can claim to be staff, so half of that queue is kept for those who have proved it.
    pub fn keep_room_for_staff(&self, caller: u64) -> Result<()> {
        let doors = &self.doors[Lane::Staff as usize];
        let has_room = doors.outer.available_permits() > doors.queue_length / 2;
        if has_room || self.known_staff.contains_key(&caller) { Ok(()) } else { Err(Error::Overloaded) }
    }

    pub async fn enter(&self, lane: Lane) -> Result<Permit> {
        let doors = &self.doors[lane as usize];
        let outer = doors.outer.clone().try_acquire_owned().map_err(|_| Error::Overloaded)?;
        match tokio::time::timeout(PATIENCE, doors.inner.clone().acquire_owned()).await {
            Ok(Ok(inner)) => Ok(Permit { _outer: outer, _inner: inner }),
            _ => Err(Error::Overloaded),
        }
    }
}
