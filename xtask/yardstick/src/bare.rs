//! The least that a read and a creation can be: one prepared statement each, from the driver, with no HTTP.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use clap::Args;
use futures::future::try_join_all;
use rand::seq::IndexedRandom;
use scylla::client::{session::Session, session_builder::SessionBuilder};

use crate::fill;

#[derive(Args)]
pub struct Load {
    node: String,
    clients: usize,
    seconds: u64,
}

impl Load {
    pub async fn read(&self, codes: &Path) -> Result<f64> {
        let (session, codes) = (self.connect().await?, std::fs::read_to_string(codes)?);
        let (read, codes) =
            (session.prepare("select part, body from link where code = ?").await?, Vec::from_iter(codes.lines()));
        self.rate(async || {
            let code = codes.choose(&mut rand::rng());
            ensure!(
                session.execute_unpaged(&read, (code,)).await?.into_rows_result()?.rows_num() > 0,
                "no link {code:?}"
            );
            Ok(())
        })
        .await
    }

    pub async fn claim(&self) -> Result<f64> {
        let session = self.connect().await?;
        let claim = session.prepare("update link set body = ? where code = ? and part = -1 if body = null").await?;
        self.rate(async || {
            let row = (format!(r#"{{"target":"{}"}}"#, fill::target()), format!("{:x}", rand::random::<u64>()));
            let (is_applied,) =
                session.execute_unpaged(&claim, row).await?.into_rows_result()?.first_row::<(bool,)>()?;
            ensure!(is_applied, "a code was taken");
            Ok(())
        })
        .await
    }

    /// The driver's defaults are Zaseki's levels too: `LOCAL_QUORUM` and `LOCAL_SERIAL`.
    async fn connect(&self) -> Result<Session> {
        Ok(SessionBuilder::new().known_node(&self.node).use_keyspace("zaseki", false).build().await?)
    }

    async fn rate(&self, request: impl AsyncFn() -> Result<()>) -> Result<f64> {
        let began = Instant::now();
        let client = async |_| {
            let mut done = 0;
            while began.elapsed() < Duration::from_secs(self.seconds) {
                request().await?;
                done += 1;
            }
            anyhow::Ok(done)
        };
        let done: u32 = try_join_all((0..self.clients).map(client)).await?.into_iter().sum();
        Ok(f64::from(done) / began.elapsed().as_secs_f64())
    }
}
