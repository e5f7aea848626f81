//! What a release's apps have answered, read from their `/metrics`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures::future::try_join_all;
use reqwest::Client;

use crate::{redirects, telemetry::BUCKETS};

/// Redirects are apart, or their numbers would hide any failure to book.
pub const KINDS: [&str; 2] = ["pages and the API", "redirects"];
/// An app that is silent this many times in a row is taken for dead.
const MOST_SILENCES: u32 = 3;

#[derive(Clone, Copy, Default)]
pub struct Answers {
    pub all: f64,
    pub failed: f64,
    /// How many took no longer than each of `BUCKETS`.
    pub within: [f64; BUCKETS.len()],
}

/// For each of `KINDS`.
pub type Figures = [Answers; KINDS.len()];

impl Answers {
    fn add(&mut self, other: &Self, sign: f64) {
        self.all += sign * other.all;
        self.failed += sign * other.failed;
        self.within.iter_mut().zip(other.within).for_each(|(sum, more)| *sum += sign * more);
    }
}

/// Counts from when it began.
pub struct Watch {
    client: Client,
    apps: Vec<App>,
}

struct App {
    address: String,
    first: Figures,
    last: Figures,
    silences: u32,
}

impl Watch {
    pub async fn begin(addresses: &[String]) -> Result<Self> {
        let client = site::http::client().no_proxy().timeout(Duration::from_secs(5)).build()?;
        let mut apps = Vec::new();
        for address in addresses {
            let first = read(&client, address).await?;
            apps.push(App { address: address.clone(), first, last: first, silences: 0 });
        }
        Ok(Self { client, apps })
    }

    /// At the last look.
    pub fn is_answering(&self) -> bool {
        self.apps.iter().all(|app| app.silences == 0)
    }

    pub async fn so_far(&mut self) -> Result<Figures> {
        try_join_all(self.apps.iter_mut().map(|app| app.look(&self.client))).await?;
        let mut sums = Figures::default();
        for app in &self.apps {
            for (kind, sum) in sums.iter_mut().enumerate() {
                sum.add(&app.last[kind], 1.0);
                sum.add(&app.first[kind], -1.0);
            }
        }
        Ok(sums)
    }
}

impl App {
    async fn look(&mut self, client: &Client) -> Result<()> {
        match read(client, &self.address).await {
            Ok(now) => {
                let has_counted_on = now.iter().zip(&self.last).all(|(now, last)| now.all >= last.all);
                ensure!(has_counted_on, "{} has restarted", self.address);
                (self.last, self.silences) = (now, 0);
            }
            Err(_) if self.silences + 1 < MOST_SILENCES => self.silences += 1,
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

async fn read(client: &Client, address: &str) -> Result<Figures> {
    let text = async { client.get(format!("http://{address}/metrics")).send().await?.error_for_status()?.text().await };
    let text = text.await.with_context(|| format!("{address} does not answer"))?;
    Ok(figures_in(&text))
}

/// By hand, because prometheus-parse skips every series that has a brace in a label, as our routes do.
fn figures_in(metrics: &str) -> Figures {
    let (mut figures, redirect) = (Figures::default(), format!(r#"route="{}""#, redirects::PATHS[0]));
    for (series, count) in metrics.lines().filter_map(|line| line.rsplit_once(' ')) {
        let (answers, count) = (&mut figures[usize::from(series.contains(&redirect))], count.parse().unwrap_or(0.0));
        if series.starts_with("zaseki_app_requests_total{") {
            answers.all += count;
            answers.failed += if series.contains(r#"status="5"#) { count } else { 0.0 };
        } else if series.starts_with("zaseki_app_request_seconds_bucket{")
            && let Some(bucket) = BUCKETS.iter().position(|edge| series.contains(&format!(r#"le="{edge}""#)))
        {
            answers.within[bucket] += count;
        }
    }
    figures
}

#[cfg(test)]
mod tests {
    use metrics_exporter_prometheus::PrometheusBuilder;

    use super::*;
    use crate::telemetry::requests::Meter;

    #[test]
    fn the_figures_are_those_that_an_app_has_recorded() -> Result<()> {
        let recorder = PrometheusBuilder::new().set_buckets(&BUCKETS)?.build_recorder();
        for (route, status, milliseconds) in [("/shows/{id}", 200, 20), ("/", 503, 2_000), ("/{code}", 302, 1)] {
            let status = axum::http::StatusCode::from_u16(status)?;
            let meter = metrics::with_local_recorder(&recorder, || Meter::new(route.into(), "GET", status));
            meter.add(Duration::from_millis(milliseconds));
        }
        let [pages, redirects] = figures_in(&recorder.handle().render());
        assert_eq!((pages.all, pages.failed, pages.within), (2.0, 1.0, [0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0, 2.0, 2.0]));
        assert_eq!((redirects.all, redirects.failed, redirects.within), (1.0, 0.0, [1.0; BUCKETS.len()]));
        Ok(())
    }
}
