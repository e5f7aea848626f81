//! Made-up links, as a busy shortener might have them: 39 a second, with targets of about 100 bytes, on a thousand
//! hosts and by a thousand owners, of which a few have most.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::Path,
};

use anyhow::Result;
use base::ids::AccountId;
use chrono::{SubsecRound, TimeDelta, Utc};
use links::{
    Addresses, CodeGenerator, Link, Target,
    store::cassandra::{Address, Cassandra, LinkBatch},
};
use rand::distr::{Alphanumeric, SampleString};
use uuid::Uuid;

const AT_ONCE: usize = 20_000;
const APART: TimeDelta = TimeDelta::microseconds(25_641);

pub async fn run(store: &Address, count: usize, codes: &Path) -> Result<()> {
    let (cassandra, site) = (Cassandra::open(store).await?, url::Url::parse("https://go.example")?);
    let generator =
        CodeGenerator::new(Addresses { links: site.clone(), site }, b"yardstick", 0, Some(cassandra.region()));
    let owners = Vec::from_iter((0..1_000).map(|_| AccountId(Uuid::new_v4())));
    let (mut file, mut created_at) =
        (BufWriter::new(File::create(codes)?), Utc::now().trunc_subsecs(6) - APART * count.try_into()?);
    for done in (0..count).step_by(AT_ONCE) {
        let mut links = Vec::new();
        for _ in done..count.min(done + AT_ONCE) {
            created_at += APART;
            let link =
                Link { created_at, ..Link::new(generator.code(), Target::stored(&target())?, Some(owners[skewed()])) };
            writeln!(file, "{}", link.code)?;
            links.push(link);
        }
        cassandra.copy_in(&LinkBatch::of(links)).await?;
    }
    Ok(file.flush()?)
}

/// Forty of its bytes are random, and do not compress.
pub fn target() -> String {
    let random = |length| Alphanumeric.sample_string(&mut rand::rng(), length);
    format!("https://www.site-{}.example/articles/{}?utm_source=newsletter&id={}", skewed(), random(24), random(16))
}

/// Below 1,000, by Zipf's law.
fn skewed() -> usize {
    1_000_f64.powf(rand::random()) as usize - 1
}
