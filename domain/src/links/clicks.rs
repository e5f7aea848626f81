//! Counting clicks. An app sums them in memory and cuts batches; the worker adds each batch once.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, PoisonError},
};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::{PgPool, types::Json};
use uuid::Uuid;

use super::Code;
use crate::{Result, hall_time::TimeZone};

/// Different kinds of visit that an app keeps while it cannot send them. Further kinds go uncounted.
const MAX_KINDS: usize = 100_000;

static BOTS: LazyLock<isbot::Bots> = LazyLock::new(isbot::Bots::default);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, sqlx::Type)]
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

/// Code, referrer and user agent, as they came. They are interpreted once a batch, not once a click.
type Kind = (String, String, String);

#[derive(Default)]
pub struct Counter(Mutex<HashMap<Kind, i64>>);

#[derive(Debug, Serialize, Deserialize)]
pub struct Batch {
    id: Uuid,
    at: DateTime<Utc>,
    counts: Vec<Count>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Count {
    code: String,
    referrer: String,
    device: Device,
    clicks: i64,
}

impl Counter {
    /// Without a user agent, the visit counts as a bot's.
    pub fn count(&self, code: &Code, referrer: &str, user_agent: &str) {
        let clipped = |text: &str, most| text[..text.floor_char_boundary(most)].to_owned();
        let origin = referrer.match_indices('/').nth(2).map_or(referrer, |(end, _)| &referrer[..end]);
        let kind = (code.key().to_owned(), clipped(origin, 120), clipped(user_agent, 300));

        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if counts.len() < MAX_KINDS || counts.contains_key(&kind) {
            *counts.entry(kind).or_default() += 1;
        }
    }

    /// Everything since the last batch, if there is anything.
    pub fn cut(&self) -> Option<Batch> {
        let kinds = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        let (mut devices, mut sums) = (HashMap::new(), HashMap::<_, i64>::new());
        for ((code, referrer, user_agent), clicks) in kinds {
            let device = *devices.entry(user_agent).or_insert_with_key(|agent| Device::of(agent));
            let site = url::Url::parse(&referrer)
                .ok()
                .and_then(|url| Some(url.host_str()?.trim_start_matches("www.").to_owned()));
            *sums.entry((code, site.unwrap_or_default(), device)).or_default() += clicks;
        }
        let counts: Vec<_> = sums
            .into_iter()
            .map(|((code, referrer, device), clicks)| Count { code, referrer, device, clicks })
            .collect();
        (!counts.is_empty()).then(|| Batch { id: Uuid::now_v7(), at: Utc::now(), counts })
    }
}

impl Batch {
    /// Adds it to the totals of its day in `zone`, unless it has been added before.
    pub async fn apply(&self, db: &PgPool, zone: TimeZone) -> Result<()> {
        sqlx::query!(
            "with counted as (
                 select * from jsonb_to_recordset($1) as count (code text, referrer text, device click_device, clicks bigint)
             ), fresh as (
                 insert into link_click_batch (code, batch_id) select distinct code, $2::uuid from counted order by 1
                 on conflict do nothing returning code
             )
             insert into link_click (code, day, referrer, device, clicks)
             select code, $3, referrer, device, clicks from counted join fresh using (code) order by 1, 3, 4
             on conflict (code, day, referrer, device) do update set clicks = link_click.clicks + excluded.clicks",
            Json(&self.counts) as _,
            self.id,
            zone.at(self.at).local().date(),
        )
        .execute(db)
        .await?;
        Ok(())
    }
}

/// Call it only while the queue is empty, so that no batch is forgotten that could still come again.
pub async fn forget_old_batches(db: &PgPool) -> Result<()> {
    sqlx::query!("delete from link_click_batch where applied_at < now() - interval '1 hour'").execute(db).await?;
    Ok(())
}
