//! Counting clicks. An app sums them in memory and cuts batches, and the store adds each batch once.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use base::{Result, hall_time::TimeZone};
use chrono::{DateTime, NaiveDate, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Code, Links};

/// Different kinds of visit that an app keeps while it cannot send them. Further kinds lose their referrer.
const MAX_KINDS: usize = 200_000;

/// Those whose runs an app keeps going.
const MAX_RUNS: usize = 50_000;

static BOTS: LazyLock<isbot::Bots> = LazyLock::new(isbot::Bots::default);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "click_device", rename_all = "snake_case")]
pub enum Device {
    Desktop,
    Phone,
    Tablet,
    /// Crawlers, scripts, and the previews that chat apps fetch.
    Bot,
}

impl Device {
    pub fn of(user_agent: &str) -> Self {
        let says = |word| user_agent.contains(word);
        // Every browser starts so. The list does not know all the forms that chat apps send.
        let is_browser = ["Mozilla/", "Opera/"].iter().any(|name| user_agent.starts_with(name));
        if !is_browser || BOTS.is_bot(user_agent) {
            Self::Bot
        } else if says("iPad") || says("Tablet") || (says("Android") && !says("Mobi")) {
            Self::Tablet
        } else if says("Mobi") || says("iPhone") {
            Self::Phone
        } else {
            Self::Desktop
        }
    }
}

#[derive(Default)]
pub struct Counter(Mutex<Visits>);

#[derive(Default)]
struct Visits {
    /// By user agent, referrer and code, as they came. They are interpreted once a batch, not once a click.
    clicks: HashMap<String, HashMap<String, HashMap<String, i64>>>,
    kinds: usize,
    /// Those past `MAX_KINDS`, by code and device. A visitor cannot make up either.
    overflow: HashMap<(String, Device), i64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Batch {
    pub(super) id: Uuid,
    at: DateTime<Utc>,
    pub(super) counts: Vec<Count>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Count {
    pub code: String,
    pub referrer: String,
    pub device: Device,
    pub clicks: i64,
    /// If set, `clicks` is the sum of all batches from that one on.
    #[serde(skip)]
    pub since: Option<Uuid>,
}

impl Counter {
    /// Without a user agent, the visit counts as a bot's.
    pub fn count(&self, code: &Code, referrer: &str, user_agent: &str) {
        let origin = referrer.match_indices('/').nth(2).map_or(referrer, |(end, _)| &referrer[..end]);
        let (origin, agent) =
            (&origin[..origin.floor_char_boundary(120)], &user_agent[..user_agent.floor_char_boundary(300)]);

        let mut visits = self.visits();
        let Visits { clicks, kinds, .. } = &mut *visits;
        if let Some(count) = clicks.get_mut(agent).and_then(|by| by.get_mut(origin)?.get_mut(code.key())) {
            *count += 1;
        } else if *kinds < MAX_KINDS {
            *kinds += 1;
            let codes = clicks.entry(agent.to_owned()).or_default().entry(origin.to_owned()).or_default();
            codes.insert(code.key().to_owned(), 1);
        } else {
            // Telling the device is too slow to do under the lock.
            drop(visits);
            let kind = (code.key().to_owned(), Device::of(agent));
            *self.visits().overflow.entry(kind).or_default() += 1;
        }
    }

    /// Each kind of visit is a row for the worker to write. So the more there are, the longer they are
    /// summed first: a second for every thousand, and at most 20.
    pub fn is_ripe(&self, age: Duration) -> bool {
        let kinds = self.visits().kinds;
        kinds >= MAX_KINDS * 3 / 4 || age >= Duration::from_millis(kinds.min(20_000) as u64)
    }

    fn visits(&self) -> MutexGuard<'_, Visits> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Everything since the last batch, if there is anything.
    pub fn cut(&self) -> Option<Batch> {
        let visits = std::mem::take(&mut *self.visits());
        let overflow =
            visits.overflow.into_iter().map(|((code, device), clicks)| ((code, String::new(), device), clicks));
        let mut sums: HashMap<_, _> = overflow.collect();
        for (user_agent, referrers) in visits.clicks {
            let device = Device::of(&user_agent);
            for (referrer, codes) in referrers {
                let url = url::Url::parse(&referrer).ok();
                let site = url.as_ref().and_then(url::Url::host_str).unwrap_or_default().trim_start_matches("www.");
                for (code, clicks) in codes {
                    *sums.entry((code, site.to_owned(), device)).or_default() += clicks;
                }
            }
        }
        let counts: Vec<_> = sums
            .into_iter()
            .map(|((code, referrer, device), clicks)| Count { code, referrer, device, clicks, since: None })
            .collect();
        (!counts.is_empty()).then(|| Batch { id: Uuid::now_v7(), at: Utc::now(), counts })
    }
}

impl Batch {
    fn day(&self, zone: TimeZone) -> NaiveDate {
        zone.at(self.at).local().date()
    }
}

/// Cassandra cannot add to a number safely, so it keeps a row for each batch. An app that goes on from its last
/// total rewrites one row instead, and a busy link gets a few rows a day.
#[derive(Default)]
pub struct Runs {
    day: NaiveDate,
    totals: HashMap<(String, String, Device), (Uuid, i64)>,
}

impl Runs {
    /// Once for each batch, which only Cassandra can then take.
    pub fn carry_on(&mut self, batch: &mut Batch, zone: TimeZone) {
        if std::mem::replace(&mut self.day, batch.day(zone)) != self.day {
            self.totals.clear();
        }
        for count in &mut batch.counts {
            let kind = (count.code.clone(), count.referrer.clone(), count.device);
            let (since, total) = self.totals.entry(kind).or_insert((batch.id, 0));
            *total += count.clicks;
            (count.since, count.clicks) = (Some(*since), *total);
        }
        let mut least = 1;
        while self.totals.len() > MAX_RUNS {
            least *= 2;
            self.totals.retain(|_, (_, total)| *total >= least);
        }
    }
}

impl Links {
    /// Adds the batch to the totals of its day in `zone`, unless it has been added before.
    pub async fn add_clicks(&self, batch: &Batch, zone: TimeZone) -> Result<()> {
        self.stores.ask(|store| store.add_clicks(batch, batch.day(zone))).await
    }
}
