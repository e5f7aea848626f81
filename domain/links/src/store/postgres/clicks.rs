//! Click totals, as one row for each link, day, referrer and device.

use std::collections::HashMap;

use base::Result;
use chrono::NaiveDate;
use sqlx::{PgPool, types::Json};

use crate::{clicks::Batch, store::Clicks};

pub async fn add(db: &PgPool, batch: &Batch, day: NaiveDate) -> Result<()> {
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
        Json(&batch.counts) as _,
        batch.id,
        day,
    )
    .execute(db)
    .await?;
    Ok(())
}

pub async fn totals(db: &PgPool, keys: &[String]) -> Result<HashMap<String, i64>> {
    let totals = sqlx::query!(
        r#"select code, sum(clicks)::bigint as "clicks!" from link_click where code = any($1) and device <> 'bot' group by code"#,
        keys
    );
    Ok(HashMap::from_iter(totals.map(|row| (row.code, row.clicks)).fetch_all(db).await?))
}

pub async fn of(db: &PgPool, key: &str, days_after: NaiveDate) -> Result<Clicks> {
    let by_day = sqlx::query!(
        r#"select day, sum(clicks)::bigint as "clicks!" from link_click
           where code = $1 and device <> 'bot' and day > $2 group by day order by day"#,
        key,
        days_after,
    );
    let referrers = sqlx::query!(
        r#"select referrer, sum(clicks)::bigint as "clicks!" from link_click
           where code = $1 and device <> 'bot' group by referrer order by 2 desc, 1 limit $2"#,
        key,
        Clicks::REFERRERS as i64,
    );
    let devices = sqlx::query!(
        r#"select device, sum(clicks)::bigint as "clicks!" from link_click where code = $1 group by device order by 2 desc, 1"#,
        key,
    );
    Ok(Clicks {
        by_day: by_day.map(|row| (row.day, row.clicks)).fetch_all(db).await?,
        referrers: referrers.map(|row| (row.referrer, row.clicks)).fetch_all(db).await?,
        devices: devices.map(|row| (row.device, row.clicks)).fetch_all(db).await?,
    })
}
