//! A draw that fills the largest hall.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;

use super::{
    Bench,
    site::Site,
    table::{Table, Target},
};

const ENTRIES: usize = 100_000;
const SEATS: usize = 50_000;
const GIVE_UP_AFTER: Duration = Duration::from_secs(600);

/// On a site of its own, since its accounts and bookings stay.
pub fn draw(bench: &Bench, _: &Site, table: &mut Table) -> Result<()> {
    let site = Site::start(bench, "lottery", 1)?;
    let performance = site.performance(&site.hall(SEATS)?)?;
    let terms = json!({ "closes_at": "2099-01-01T00:00" });
    let opened = site.admin.post(&format!("/api/v1/performances/{}/lottery", performance.id), &terms)?;
    let id = opened.require(201)?.field("/id")?;
    site.sql(&format!("\\set lottery {id}\n\\set entries {ENTRIES}\n{}", include_str!("lottery.sql")))?;
    site.admin.post(&format!("/api/v1/lotteries/{id}/closing"), &json!({}))?.require(200)?;

    let began = Instant::now();
    site.admin.post(&format!("/api/v1/lotteries/{id}/draw"), &json!({ "seed": "123456" }))?.require(200)?;
    while site.sql("select seated_at is null from lottery")? == "t" {
        ensure!(began.elapsed() < GIVE_UP_AFTER, "the draw did not finish");
        std::thread::sleep(Duration::from_millis(200));
    }
    let seconds = began.elapsed().as_secs_f64();

    let [winners, seats, letters] = ["booking", "ticket", "job where key like 'lottery-%'"]
        .map(|rows| site.sql(&format!("select count(*) from {rows}")));
    let (winners, seats, letters) = (winners?, seats?, letters?);
    ensure!(letters == ENTRIES.to_string(), "{letters} entrants are to be told their result");
    site.drop_backlog()?;
    site.check(bench)?;
    let detail = format!("{winners} winners in {seats} seats");
    table.figure("Draw and seat 100,000 entries", detail, seconds, "s", Target::AtMost(60.0));
    Ok(())
}
