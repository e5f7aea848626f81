//! Load at a fixed rate of arrival, through lb, by k6.

use std::fs;

use anyhow::Result;
use serde_json::Value;
use xshell::cmd;

use super::{
    Bench,
    pages::{LINK_PATHS, LINKS, add_links},
    site::Site,
    table::{Table, Target},
    wrk::Load,
};

const PEAK: u32 = 100;
const SECONDS: u32 = 8;

struct Summary(Value);

impl Summary {
    fn figure(&self, metric: &str, name: &str) -> f64 {
        self.0["metrics"][metric][name].as_f64().unwrap_or(0.0)
    }

    /// Answered wrongly or refused, or never sent because earlier requests were still waiting.
    fn failures(&self) -> f64 {
        self.figure("checks", "fails") + self.figure("dropped_iterations", "count")
    }
}

fn run(bench: &Bench, site: &Site, script: &str, settings: &[(&str, String)]) -> Result<Summary> {
    let (summary, script) = (bench.scratch.join("summary.json"), format!("end2end/load/{script}.ts"));
    cmd!(
        bench.sh,
        "k6 run --quiet --no-usage-report --log-output none --address '' --summary-export {summary} {script}"
    )
    .envs(settings.iter().cloned())
    .env("SITE", site.lb())
    .env("SHOW", &site.show)
    .env("COOKIES", &site.customers)
    .env("SECONDS", SECONDS.to_string())
    .quiet()
    .read()?;
    site.drop_backlog()?;
    Ok(Summary(serde_json::from_slice(&fs::read(summary)?)?))
}

/// At the sized peak, and then in steps for as long as the p95 holds and nothing fails.
pub fn mix(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    let hall = site.hall(1000)?;
    let at = |rate: u32| {
        let performances = (0..4).map(|_| site.performance(&hall)).collect::<Result<Vec<_>>>()?;
        let ids: Vec<_> = performances.iter().map(|performance| performance.id.as_str()).collect();
        let settings = [
            ("RATE", rate.to_string()),
            ("PERFORMANCES", ids.join(" ")),
            ("FIRST_SEAT", performances[0].first_seat.clone()),
        ];
        let summary = run(bench, site, "mix", &settings)?;
        let (p95, failures) = (summary.figure("http_req_duration", "p(95)"), summary.failures());
        eprintln!("    {rate} a second: p95 {p95:.0} ms, {failures} failed");
        anyhow::Ok((p95, failures))
    };
    let (p95, failures) = at(PEAK)?;
    table.figure(
        "Mixed use at 100 requests a second: p95",
        format!("{failures} failed"),
        p95,
        "ms",
        Target::AtMost(300.0),
    );

    let mut highest = (if p95 <= 300.0 && failures == 0.0 { PEAK } else { 0 }, p95);
    for rate in [5, 8, 10, 12, 15, 20, 25, 30].map(|times| times * PEAK) {
        match at(rate)? {
            (p95 @ ..=300.0, 0.0) => highest = (rate, p95),
            _ => break,
        }
    }
    let detail = format!("p95 {:.0} ms", highest.1);
    table.figure(
        "Mixed use: the highest rate within 300 ms",
        detail,
        highest.0.into(),
        "a second",
        Target::AtLeast(2000.0),
    );
    Ok(())
}

pub fn links(bench: &Bench, site: &Site, table: &mut Table) -> Result<()> {
    add_links(site, LINKS)?;
    // Making a link writes it through to cache. These were inserted, so they get there by being followed.
    Load::get(bench, site.app()).with("paths", LINK_PATHS).with("among", LINKS).clients(64).run(15)?;
    let summary = run(bench, site, "links", &[("LINKS", LINKS.to_string())])?;
    let asked = f64::from(4300 * SECONDS);
    let work = "3,900 redirects and 400 new links a second: redirect p95";
    let p95 = summary.figure("http_req_duration{scenario:follow}", "p(95)");
    table.figure(work, "links drawn by Zipf's law".to_owned(), p95, "ms", Target::AtMost(50.0));
    table.figure(
        "The same: requests failed or not sent",
        format!("of {asked}"),
        summary.failures(),
        "",
        Target::AtMost(0.0),
    );
    Ok(())
}
