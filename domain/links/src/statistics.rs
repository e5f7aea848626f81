//! Who has followed a link. Bots are counted apart, and are in none of the other figures.

use base::{Result, actor::Actor, flags::Flag};
use chrono::NaiveDate;

use crate::{Code, Link, Links, clicks::Device};

const DAYS: i32 = 90;

#[derive(Debug)]
pub struct Statistics {
    pub link: Link,
    /// The last 90 days, without those that had no click.
    pub by_day: Vec<(NaiveDate, i64)>,
    /// The ten that sent the most. An empty name stands for no referrer.
    pub referrers: Vec<(String, i64)>,
    pub devices: Vec<(Device, i64)>,
    pub bots: i64,
    /// Those of the link's clicks that an import brought, as a bare total.
    pub imported: i64,
    /// The percentage of visitors whose clicks are being counted.
    pub counted_share: u8,
}

impl Links {
    pub async fn statistics(&self, actor: Actor, code: &Code) -> Result<Statistics> {
        let link = self.get(actor, code).await?;
        let code = link.code.clone();
        let by_day = sqlx::query!(
            r#"select day, sum(clicks)::bigint as "clicks!" from link_click
               where code = $1 and device <> 'bot' and day > current_date - $2::int group by day order by day"#,
            code.key(),
            DAYS,
        );
        let referrers = sqlx::query!(
            r#"select referrer, sum(clicks)::bigint as "clicks!" from link_click
               where code = $1 and device <> 'bot' group by referrer order by 2 desc, 1 limit 10"#,
            code.key(),
        );
        let devices = sqlx::query!(
            r#"select device, sum(clicks)::bigint as "clicks!" from link_click where code = $1 group by device order by 2 desc, 1"#,
            code.key(),
        );
        let (bots, devices): (Vec<_>, _) = devices
            .map(|row| (row.device, row.clicks))
            .fetch_all(&self.db)
            .await?
            .into_iter()
            .partition(|(device, _)| *device == Device::Bot);
        let imported = sqlx::query_scalar!("select imported_clicks from link where code = $1", code.key());
        Ok(Statistics {
            link,
            imported: imported.fetch_one(&self.db).await?,
            counted_share: self.flags.share(Flag::ClickCounting),
            by_day: by_day.map(|row| (row.day, row.clicks)).fetch_all(&self.db).await?,
            referrers: referrers.map(|row| (row.referrer, row.clicks)).fetch_all(&self.db).await?,
            devices,
            bots: bots.first().map_or(0, |(_, clicks)| *clicks),
        })
    }
}
