//! An admin's script, at one region's lb.

use std::{
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    drill::report::Outcome,
    visitor::{Reply, Visitor},
    wait::PATIENCE,
};

const LINKS: &str = "/api/v1/links";
/// lb takes its two apps in turn, so this many requests in a row reach each.
const EVERY_APP: usize = 4;

pub struct Client {
    pub admin: Visitor,
    tally: Mutex<Outcome>,
}

/// No two have the same target.
pub struct Made {
    pub code: String,
    pub target: String,
}

pub fn new_name() -> String {
    Uuid::new_v4().simple().to_string()
}

impl Client {
    pub fn new(url: &str, token: &str) -> Self {
        Self { admin: Visitor::new(url).with("authorization", &format!("Bearer {token}")), tally: Mutex::default() }
    }

    pub fn take_tally(&self) -> Outcome {
        std::mem::take(&mut self.tally.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn get(&self, path: &str) -> Result<Reply> {
        self.counted(|| self.admin.get(path))
    }

    pub fn post(&self, new: &Value) -> Result<Reply> {
        self.counted(|| self.admin.with("idempotency-key", &new_name()).post(LINKS, new))
    }

    /// With the target that it asked for. An empty alias is none.
    pub fn ask_for(&self, alias: &str) -> Result<(Reply, String)> {
        let target = format!("https://example.com/{}", new_name());
        Ok((self.post(&json!({ "url": target, "alias": alias }))?, target))
    }

    pub fn shorten(&self, alias: &str) -> Result<Made> {
        let (reply, target) = self.ask_for(alias)?;
        Ok(Made { code: reply.require(201)?.field("/code")?, target })
    }

    pub fn shorten_many(&self, count: usize) -> Result<Vec<Made>> {
        (0..count).map(|_| self.shorten("")).collect()
    }

    pub fn read(&self, code: &str) -> Result<Reply> {
        self.get(&format!("{LINKS}/{code}"))
    }

    pub fn change(&self, code: &str, changes: &Value) -> Result<Reply> {
        self.counted(|| self.admin.patch(&format!("{LINKS}/{code}"), changes))
    }

    pub fn follow(&self, Made { code, target }: &Made) -> Result<()> {
        let reply = self.get(&format!("/{code}"))?.require(302)?;
        ensure!(
            reply.header("location") == target,
            "/{code} leads to {}, and not to {target}",
            reply.header("location")
        );
        Ok(())
    }

    /// So that every cache has it.
    pub fn follow_at_every_app(&self, link: &Made) -> Result<()> {
        (0..EVERY_APP).try_for_each(|_| self.follow(link))
    }

    /// How long after `since` the last other answer came.
    pub fn time_until_every_app_answers(&self, path: &str, status: u16, since: Instant) -> Result<Duration> {
        let (mut in_a_row, mut took) = (0, Duration::ZERO);
        while in_a_row < EVERY_APP {
            ensure!(took < PATIENCE, "{path} never answered {status}");
            in_a_row += 1;
            if self.get(path)?.status != status {
                (in_a_row, took) = (0, since.elapsed());
                std::thread::sleep(Duration::from_millis(20));
            }
        }
        Ok(took)
    }

    fn counted(&self, request: impl FnOnce() -> Result<Reply>) -> Result<Reply> {
        let began = Instant::now();
        let reply = request();
        let mut tally = self.tally.lock().unwrap_or_else(PoisonError::into_inner);
        (tally.requests, tally.slowest) = (tally.requests + 1, tally.slowest.max(began.elapsed()));
        tally.failed += usize::from(!reply.as_ref().is_ok_and(|reply| reply.status < 500));
        reply
    }
}

/// What the two give, when they start at the same moment.
pub fn at_once<T: Send>(one: impl FnOnce() -> Result<T> + Send, other: impl FnOnce() -> Result<T>) -> Result<[T; 2]> {
    std::thread::scope(|scope| {
        let (one, other) = (scope.spawn(one), other());
        Ok([one.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?, other?])
    })
}
