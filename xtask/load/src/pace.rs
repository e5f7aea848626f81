//! Starting visits on a timetable.

use std::time::Duration;

use clap::Args;
use futures::{StreamExt, stream::FuturesUnordered};
use tokio::time::{Instant, sleep_until};

use crate::tally::Tally;

/// A visit that would be one more is not sent, and counts as failed.
const MOST_AT_ONCE: usize = 4_000;

#[derive(Args, Clone, Copy)]
pub struct Pace {
    /// Requests a second
    #[arg(long)]
    pub rate: f64,
    #[arg(long)]
    pub seconds: f64,
}

impl Pace {
    /// A visit is given its number and the moment at which it was due. It is timed from then, so that a late start
    /// hides no waiting.
    pub async fn keep<Visit: Future<Output = ()>>(self, tally: &Tally, visit: impl Fn(usize, Instant) -> Visit) {
        let (began, mut going) = (Instant::now(), FuturesUnordered::new());
        for number in 0..(self.rate * self.seconds) as usize {
            let due = began + Duration::from_secs_f64(number as f64 / self.rate);
            while Instant::now() < due {
                tokio::select! {
                    () = sleep_until(due) => {}
                    Some(()) = going.next() => {}
                }
            }
            if going.len() < MOST_AT_ONCE { going.push(visit(number, due)) } else { tally.fail("not sent") }
        }
        going.collect::<()>().await;
    }
}
