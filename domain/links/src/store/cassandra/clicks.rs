//! Click totals without counters, which are not safe to retry. A row's timestamp is its total, so the highest stands,
//! however often and in whatever order it is written.

use std::{cmp::Reverse, collections::BTreeMap};

use base::Result;
use chrono::{Datelike, NaiveDate};
use uuid::Uuid;

use super::cql::{self, Consistency, Cql, LocalQuorum};
use crate::{
    clicks::{Batch, Device},
    store::Clicks,
};

/// A device is stored as its place here.
const DEVICES: [Device; 4] = [Device::Desktop, Device::Phone, Device::Tablet, Device::Bot];

pub struct Total<'a> {
    pub code: &'a str,
    pub device: Device,
    pub day: NaiveDate,
    pub referrer: &'a str,
    pub since: Uuid,
    pub clicks: i64,
}

pub async fn add(cql: &Cql, batch: &Batch, day: NaiveDate) -> Result<()> {
    let totals = batch.counts.iter().map(|count| Total {
        code: &count.code,
        device: count.device,
        day,
        referrer: &count.referrer,
        since: count.since.unwrap_or(batch.id),
        clicks: count.clicks,
    });
    let totals = Vec::from_iter(totals);
    write(cql, LocalQuorum, totals).await
}

pub async fn write(cql: &Cql, level: Consistency, totals: Vec<Total<'_>>) -> Result<()> {
    let mut rows = Vec::new();
    for Total { code, device, day, referrer, since, clicks } in totals {
        rows.push((clicks, clicks, code, number_of(device), day.num_days_from_ce(), referrer, since));
    }
    rows.sort_unstable_by_key(|row| row.2);
    let update = "update @click using timestamp ? set clicks = ?
                  where code = ? and device = ? and day = ? and referrer = ? and since = ?";
    cql.write_all(update, level, cql::in_batches(&rows, |a, b| a.2 == b.2, |row| row.5.len() + 30)).await
}

pub async fn total(cql: &Cql, key: &str) -> Result<i64> {
    let query = "select sum(clicks) from @click where code = ? and device < ?";
    Ok(cql.rows::<(i64,)>(query, LocalQuorum, (key, number_of(Device::Bot))).await?.pop().map_or(0, |(sum,)| sum))
}

pub async fn of(cql: &Cql, key: &str, days_after: NaiveDate) -> Result<Clicks> {
    let (mut by_day, mut referrers, mut devices) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    let add = |(device, day, referrer, clicks): (i8, i32, String, i64)| {
        let device = DEVICES.get(device as usize).copied().unwrap_or(Device::Bot);
        *devices.entry(device).or_default() += clicks;
        if device != Device::Bot {
            *referrers.entry(referrer).or_default() += clicks;
            if let Some(day) = NaiveDate::from_num_days_from_ce_opt(day).filter(|day| *day > days_after) {
                *by_day.entry(day).or_default() += clicks;
            }
        }
    };
    cql.each_row("select device, day, referrer, clicks from @click where code = ?", LocalQuorum, (key,), add).await?;
    let mut referrers = most_first(referrers);
    referrers.truncate(Clicks::REFERRERS);
    Ok(Clicks { by_day: Vec::from_iter(by_day), referrers, devices: most_first(devices) })
}

fn number_of(device: Device) -> i8 {
    DEVICES.iter().position(|known| *known == device).unwrap_or_default() as i8
}

fn most_first<T>(totals: BTreeMap<T, i64>) -> Vec<(T, i64)> {
    let mut totals = Vec::from_iter(totals);
    totals.sort_by_key(|(_, clicks)| Reverse(*clicks));
    totals
}
