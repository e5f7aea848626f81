//! `zaseki canary`: lb gives a new release a share of the requests, and its figures decide whether it gets them all.

mod figures;
mod upstreams;
mod verdict;

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use figures::Watch;
use tokio::time::{Instant, sleep};
use upstreams::Upstreams;
use verdict::Bar;

use crate::shutdown;

const LOOK_EVERY: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Options {
    /// The apps of the new release, as host:port. They run already, beside the old ones
    #[arg(long, required = true, value_delimiter = ',')]
    new: Vec<String>,
    /// The file that lists lb's apps
    #[arg(long, default_value = "/etc/nginx/apps.conf")]
    upstreams: PathBuf,
    /// The shell command that makes lb read that file again
    #[arg(long, default_value = "nginx -s reload")]
    reload: String,
    /// The new release's percentage of the requests, while it is watched
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=50))]
    share: u32,
    /// How long it is watched
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// The fewest requests that each release must answer before they are compared
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    requests: u32,
    /// The milliseconds by which its p95 may pass the old one's, even if that makes it more than twice as slow
    #[arg(long, default_value_t = 50)]
    slower_by: u32,
}

pub async fn run(options: Options) -> Result<()> {
    let stop = shutdown::on_signal()?;
    let upstreams = Upstreams::open(&options.upstreams, &options.reload)?;
    let old = upstreams.addresses();
    ensure!(!options.new.iter().any(|app| old.contains(app)), "--new names an app that lb already uses");
    let watches = (Watch::begin(&old).await?, Watch::begin(&options.new).await?);

    let trial = async {
        upstreams.share_with(&options.new, options.share).await?;
        println!("The new release has {}% of the requests, for {} s.", options.share, options.seconds);
        compare(watches, &options).await
    };
    let promoted = async {
        stop.run_until_cancelled(trial).await.context("it was interrupted")??;
        upstreams.hand_over_to(&options.new).await
    };
    if let Err(reason) = promoted.await {
        upstreams.restore().await.with_context(|| format!("cannot roll back, after {reason:#}"))?;
        bail!("rolled back, because {reason:#}");
    }
    println!("Promoted: lb sends every request to {}. Finish the upgrade now.", options.new.join(", "));
    Ok(())
}

/// Fails as soon as the new release is worse.
async fn compare((mut old, mut new): (Watch, Watch), options: &Options) -> Result<()> {
    let end = Instant::now() + Duration::from_secs(options.seconds);
    let bar = Bar { requests: options.requests.into(), seconds_slower: f64::from(options.slower_by) / 1000.0 };
    loop {
        sleep(LOOK_EVERY).await;
        let figures = futures::try_join!(old.so_far(), new.so_far())?;
        let is_final = Instant::now() >= end && new.is_answering();
        let comparisons = bar.compare(&figures.0, &figures.1, is_final)?;
        if is_final {
            comparisons.iter().for_each(|comparison| println!("{comparison}"));
            return Ok(());
        }
    }
}
