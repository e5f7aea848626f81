//! How the requests fared.

use std::{cell::RefCell, collections::BTreeMap};

use serde_json::{Value, json};
use tokio::time::Instant;

#[derive(Default)]
pub struct Tally(RefCell<Counts>);

#[derive(Default)]
struct Counts {
    /// Of each request that worked and was timed.
    milliseconds: Vec<f64>,
    first_due: Option<Instant>,
    last_done: Option<Instant>,
    refused: usize,
    failures: BTreeMap<String, usize>,
}

impl Tally {
    pub fn succeed(&self, due: Instant) {
        let mut counts = self.0.borrow_mut();
        counts.milliseconds.push(due.elapsed().as_secs_f64() * 1000.0);
        counts.first_due = Some(counts.first_due.map_or(due, |first| first.min(due)));
        counts.last_done = Some(Instant::now());
    }

    /// The site said that it is too busy, where that is a right answer.
    pub fn refuse(&self) {
        self.0.borrow_mut().refused += 1;
    }

    pub fn fail(&self, cause: impl ToString) {
        *self.0.borrow_mut().failures.entry(cause.to_string()).or_default() += 1;
    }

    pub fn summary(&self) -> Value {
        let Counts { mut milliseconds, first_due, last_done, refused, failures } = self.0.take();
        milliseconds.sort_by(f64::total_cmp);
        json!({
            "done": milliseconds.len(),
            "p95": milliseconds.get(milliseconds.len() * 95 / 100),
            "seconds": last_done.zip(first_due).map(|(last, first)| (last - first).as_secs_f64()),
            "refused": refused,
            "failed": failures.values().sum::<usize>(),
            "failures": failures,
        })
    }
}
