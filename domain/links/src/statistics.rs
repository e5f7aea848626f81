//! Who has followed a link. Bots are counted apart, and are in none of the other figures.

use base::{Result, actor::Actor, flags::Flag};
use chrono::{Days, NaiveDate, Utc};

use crate::{Code, Link, Links, clicks::Device, store::Clicks};

const DAYS: Days = Days::new(90);

#[derive(Debug)]
pub struct Statistics {
    pub link: Link,
    /// The last 90 days, without those that had no click.
    pub by_day: Vec<(NaiveDate, i64)>,
    /// The ten that sent the most. An empty name stands for no referrer.
    pub referrers: Vec<(String, i64)>,
    pub devices: Vec<(Device, i64)>,
    pub bots: i64,
    /// The percentage of visitors whose clicks are being counted.
    pub counted_share: u8,
}

impl Links {
    pub async fn statistics(&self, actor: Actor, code: &Code) -> Result<Statistics> {
        let link = self.get(actor, code).await?;
        let after = Utc::now().date_naive() - DAYS;
        let Clicks { by_day, referrers, devices } = self.stores.current().await?.clicks(link.code.key(), after).await?;
        let (bots, devices): (Vec<_>, _) = devices.into_iter().partition(|(device, _)| *device == Device::Bot);
        let (bots, counted_share) =
            (bots.first().map_or(0, |(_, clicks)| *clicks), self.flags.share(Flag::ClickCounting));
        Ok(Statistics { link, by_day, referrers, devices, bots, counted_share })
    }
}
