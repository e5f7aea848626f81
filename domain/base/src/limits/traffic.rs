//! Requests accepted and refused, by the minute, summed over all apps. They are kept in kv for a day.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use chrono::{DateTime, TimeDelta, Utc};
use fred::prelude::{Client, HashesInterface, HyperloglogInterface, KeysInterface};
use uuid::Uuid;

use super::Lane;
use crate::{
    Result,
    actor::{Actor, Role},
    guard::Guard,
};

const KEPT_SECONDS: i64 = 25 * 3600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outcome {
    Accepted,
    RateLimited,
    Overloaded,
    /// The waiting room had not let the customer in.
    NotYourTurn,
    Unavailable,
}

impl Outcome {
    pub const ALL: [Self; 5] =
        [Self::Accepted, Self::RateLimited, Self::Overloaded, Self::NotYourTurn, Self::Unavailable];
    pub const REFUSALS: [Self; 4] = [Self::RateLimited, Self::Overloaded, Self::NotYourTurn, Self::Unavailable];

    /// For a refusal, its problem's code.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::RateLimited => "rate_limited",
            Self::Overloaded => "overloaded",
            Self::NotYourTurn => "not_your_turn",
            Self::Unavailable => "unavailable",
        }
    }
}

pub type Counts = BTreeMap<(Lane, Outcome), i64>;

pub struct Report {
    /// The oldest first.
    pub minutes: Vec<(DateTime<Utc>, Counts)>,
    /// About how many different callers met each refusal. Many refusals of few callers are a script.
    pub callers: BTreeMap<Outcome, i64>,
}

#[derive(Default)]
struct Unsent {
    counts: Counts,
    callers: HashMap<Outcome, HashSet<i64>>,
}

pub struct Traffic {
    kv: Client,
    guard: Guard,
    site: Uuid,
    unsent: Mutex<Unsent>,
}

impl Traffic {
    pub fn new(kv: Client, site: Uuid) -> Self {
        Self { kv, site, guard: Guard::new(Duration::from_secs(2)), unsent: Mutex::default() }
    }

    /// `caller` is a hash that tells one caller from another.
    pub fn count(&self, lane: Lane, outcome: Outcome, caller: u64) {
        let mut unsent = self.unsent();
        *unsent.counts.entry((lane, outcome)).or_default() += 1;
        if outcome != Outcome::Accepted {
            unsent.callers.entry(outcome).or_default().insert(caller.cast_signed());
        }
    }

    /// Adds what has been counted to this minute. If kv is down, the counts wait for the next time.
    pub async fn send(&self) -> Result<()> {
        let Unsent { counts, callers } = std::mem::take(&mut *self.unsent());
        if counts.is_empty() {
            return Ok(());
        }
        let (now, pipeline) = (Utc::now(), self.kv.pipeline());
        let sending = async {
            for (&kind, &count) in &counts {
                let () = pipeline.hincrby(self.key(now, "counts"), field(kind), count).await?;
            }
            let () = pipeline.expire(self.key(now, "counts"), KEPT_SECONDS, None).await?;
            for (outcome, callers) in callers {
                let () = pipeline.pfadd(self.key(now, outcome.name()), Vec::from_iter(callers)).await?;
                let () = pipeline.expire(self.key(now, outcome.name()), KEPT_SECONDS, None).await?;
            }
            pipeline.all::<()>().await
        };
        self.guard.call(sending).await.inspect_err(|_| {
            let mut unsent = self.unsent();
            counts.iter().for_each(|(&kind, count)| *unsent.counts.entry(kind).or_default() += count);
        })
    }

    /// The last `minutes`, the present one included.
    pub async fn report(&self, actor: Actor, minutes: u16) -> Result<Report> {
        actor.require(Role::Operator)?;
        let now = Utc::now();
        let times: Vec<_> = (0..minutes).rev().map(|ago| now - TimeDelta::minutes(ago.into())).collect();

        let stored = times.iter().map(|&time| self.kv.hgetall::<HashMap<String, i64>, _>(self.key(time, "counts")));
        let stored = self.guard.call(futures::future::try_join_all(stored)).await?;

        let counts = stored.iter().map(|stored| {
            let kinds = Lane::ALL.into_iter().flat_map(|lane| Outcome::ALL.map(|outcome| (lane, outcome)));
            kinds.filter_map(|kind| Some((kind, *stored.get(&field(kind))?))).collect()
        });

        let mut callers = BTreeMap::new();
        for outcome in Outcome::REFUSALS {
            let keys: Vec<_> = times.iter().map(|&time| self.key(time, outcome.name())).collect();
            callers.insert(outcome, self.guard.call(self.kv.pfcount(keys)).await?);
        }
        Ok(Report { minutes: times.iter().copied().zip(counts).collect(), callers })
    }

    /// The braces keep a site's keys on one node of a cluster, where one command can read them all.
    fn key(&self, time: DateTime<Utc>, what: &str) -> String {
        format!("traffic:{{{}}}:{}:{what}", self.site, time.timestamp() / 60)
    }

    fn unsent(&self) -> MutexGuard<'_, Unsent> {
        self.unsent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn field((lane, outcome): (Lane, Outcome)) -> String {
    format!("{}.{}", lane.name(), outcome.name())
}
