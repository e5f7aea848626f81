//! Making the next calls of an endpoint go wrong.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use serde::Deserialize;
use tokio::sync::watch;

use crate::{Endpoint, Provider, provider::lock};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// Done after so many milliseconds.
    Delay(u64),
    /// Not done, and answered with this status. The idempotency key is still unused.
    Fail(u16),
    /// Not done, and answered with a 500 that the idempotency key replays.
    FailAndRemember,
    /// Done, yet answered with a 500 that the idempotency key replays.
    DoThenFail,
    /// Done, and then the connection breaks.
    DropAnswer,
    /// Done once it is released, even if the caller has gone by then.
    HoldBefore,
    /// Done, and answered once it is released.
    HoldAfter,
}

#[derive(Default)]
pub struct Faults {
    /// Each with the number of calls that it has yet to meet.
    planned: Mutex<Vec<(Endpoint, Fault, usize)>>,
    is_down: AtomicBool,
    holds: watch::Sender<Holds>,
}

#[derive(Default)]
struct Holds {
    waiting: usize,
    releases: usize,
}

impl Faults {
    pub fn next(&self, endpoint: Endpoint) -> Option<Fault> {
        if self.is_down.load(Ordering::Relaxed) {
            return Some(Fault::Fail(503));
        }
        let mut planned = lock(&self.planned);
        let (_, fault, times) = planned.iter_mut().find(|(aim, _, times)| *aim == endpoint && *times > 0)?;
        *times -= 1;
        Some(*fault)
    }

    pub async fn hold(&self) {
        let mut releases = 0;
        self.holds.send_modify(|holds| {
            holds.waiting += 1;
            releases = holds.releases;
        });
        let _ = self.holds.subscribe().wait_for(|holds| holds.releases > releases).await;
    }
}

impl Provider {
    /// For the next `times` calls that no earlier fault is waiting for.
    pub fn fault(&self, endpoint: Endpoint, fault: Fault, times: usize) {
        lock(&self.faults.planned).push((endpoint, fault, times));
    }

    /// While it is down, every call is answered with a 503.
    pub fn set_down(&self, is_down: bool) {
        self.faults.is_down.store(is_down, Ordering::Relaxed);
    }

    pub fn clear_faults(&self) {
        lock(&self.faults.planned).clear();
        self.set_down(false);
        self.release();
    }

    pub fn held(&self) -> usize {
        self.faults.holds.borrow().waiting
    }

    /// Panics if the calls do not come, which fails the test that waits.
    pub async fn until_held(&self, count: usize) {
        let mut holds = self.faults.holds.subscribe();
        let wait = async { holds.wait_for(|holds| holds.waiting >= count).await.is_ok() };
        let came = tokio::time::timeout(Duration::from_secs(30), wait).await;
        assert!(came.is_ok(), "{} calls are held, not {count}", self.held());
    }

    pub fn release(&self) {
        self.faults.holds.send_modify(|holds| *holds = Holds { waiting: 0, releases: holds.releases + 1 });
    }
}
