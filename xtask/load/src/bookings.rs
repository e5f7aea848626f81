//! Booking through the API: at a steady rate, or all at once.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use anyhow::{Result, bail, ensure};
use axum::http::{Method, StatusCode, header};
use clap::Args;
use futures::{
    TryStreamExt,
    future::{join_all, try_join_all},
    stream::select_all,
};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use crate::{pace::Pace, site::Site};

#[derive(Args)]
pub struct Steady {
    #[command(flatten)]
    pace: Pace,
    #[arg(long)]
    first_seat: usize,
    /// In each performance
    #[arg(long)]
    seats: usize,
    /// They are sold out one after another
    performances: Vec<String>,
}

#[derive(Args)]
pub struct SellOut {
    performance: String,
    /// Seats for each customer
    #[arg(long)]
    party: usize,
    /// Live maps that stay open meanwhile
    #[arg(long)]
    maps: usize,
}

impl Steady {
    pub async fn run(&self, site: &Site) {
        // A seat whose order was refused is asked for again by a later one.
        let (refused, asked_for) = (RefCell::new(Vec::new()), Cell::new(0));
        let visit = async |number: usize, due| {
            let nth = refused.borrow_mut().pop().unwrap_or_else(|| asked_for.replace(asked_for.get() + 1));
            let Some(performance) = self.performances.get(nth / self.seats) else { return site.tally.fail("sold out") };
            let order = json!({ "performance_id": performance, "seat_ids": [self.first_seat + nth % self.seats] });
            match book(site, nth, &format!("{performance}.{number}"), &order).await {
                Ok(StatusCode::CREATED) => site.tally.succeed(due),
                Ok(StatusCode::SERVICE_UNAVAILABLE) => refused.borrow_mut().push(nth),
                Ok(other) => site.tally.fail(other),
                Err(cause) => site.tally.fail(cause),
            }
        };
        self.pace.keep(&site.tally, &visit).await;
    }
}

impl SellOut {
    pub async fn run(&self, site: &Site) -> Result<()> {
        let feed = format!("/performances/{}/live", self.performance);
        let open_a_map = async |_| {
            let answer = site.open(site.request(Method::GET, &feed, None), String::new()).await?;
            ensure!(answer.status() == StatusCode::OK, "a live map was answered with {}", answer.status());
            Ok(answer.into_body())
        };
        let mut maps = Vec::new();
        for some in Vec::from_iter(0..self.maps).chunks(50) {
            maps.extend(try_join_all(some.iter().map(open_a_map)).await?);
        }
        let mut maps = select_all(maps);
        let watching = async {
            while maps.try_next().await?.is_some() {
                ensure!(maps.len() == self.maps, "a live map was closed");
            }
            bail!("every live map was closed")
        };

        let began = Instant::now();
        let buy = async |customer| match self.seat_a_party(site, customer).await {
            Ok(()) => site.tally.succeed(began),
            Err(cause) => site.tally.fail(cause),
        };
        tokio::select! {
            _ = join_all((0..site.customers()).map(buy)) => Ok(()),
            closed = watching => closed,
        }
    }

    /// A party that cannot sit together splits in two.
    async fn seat_a_party(&self, site: &Site, customer: usize) -> Result<()> {
        let (mut left, mut together) = (self.party, self.party);
        while left > 0 {
            let count = together.min(left);
            let (key, order) =
                (format!("{left}.{count}"), json!({ "performance_id": self.performance, "count": count }));
            match book(site, customer, &key, &order).await? {
                StatusCode::CREATED => left -= count,
                StatusCode::CONFLICT if count > 1 => together = count.div_ceil(2),
                StatusCode::SERVICE_UNAVAILABLE => sleep(Duration::from_millis(rand::random_range(1_000..5_000))).await,
                other => bail!("{other}"),
            }
        }
        Ok(())
    }
}

async fn book(site: &Site, customer: usize, key: &str, order: &Value) -> Result<StatusCode> {
    let request = site.request(Method::POST, "/api/v1/bookings", Some(customer));
    let request = request.header(header::CONTENT_TYPE, "application/json").header("idempotency-key", key);
    let status = site.send(request, order.to_string()).await?.status();
    if status == StatusCode::SERVICE_UNAVAILABLE {
        site.tally.refuse();
    }
    Ok(status)
}
