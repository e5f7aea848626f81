//! Whether the new release is worse than the old.

use anyhow::{Result, ensure};

use super::figures::{Answers, Figures, KINDS};
use crate::telemetry::BUCKETS;

/// The share of its requests that may fail, beyond the old release's.
const MORE_FAILURES: f64 = 0.01;
/// The histogram cannot tell finer.
const TIMES_SLOWER: f64 = 2.0;
/// An app's first answers are slow, so before the end its p95 counts only with this many times enough requests.
const WARMED_UP: f64 = 5.0;

pub struct Bar {
    /// Of one kind, at each release. Fewer tell nothing.
    pub requests: f64,
    /// A p95 is too slow only if it passes the old one by both this and `TIMES_SLOWER`.
    pub seconds_slower: f64,
}

impl Bar {
    /// Describes each kind of request that it could compare, and fails if the new release is worse at one.
    pub fn compare(&self, old: &Figures, new: &Figures, is_final: bool) -> Result<Vec<String>> {
        let (mut comparisons, enough) = (Vec::new(), if is_final { self.requests } else { WARMED_UP * self.requests });
        for (kind, (old, new)) in KINDS.into_iter().zip(old.iter().zip(new)) {
            let comparison = format!("{kind}: the new release had {}, and the old {}", describe(new), describe(old));
            // With few requests of a kind, only so many failures count as would be too many among enough.
            let too_many = (old.failed / old.all.max(1.0)) * new.all + MORE_FAILURES * new.all.max(self.requests);
            ensure!(new.failed <= too_many.max(2.0), "it fails more often at {comparison}");
            if old.all.min(new.all) >= enough {
                let slowest = (p95(old) * TIMES_SLOWER).max(p95(old) + self.seconds_slower);
                ensure!(p95(new) <= slowest, "it is slower at {comparison}");
                comparisons.push(format!("At {comparison}."));
            } else {
                // Redirects alone say nothing of booking.
                ensure!(!is_final || kind != KINDS[0], "{enough} requests are needed to compare {comparison}");
            }
        }
        Ok(comparisons)
    }
}

fn describe(answers: &Answers) -> String {
    format!("{} failures in {} and a p95 of {:.0} ms", answers.failed, answers.all, p95(answers) * 1000.0)
}

/// In seconds, by a straight line through its bucket, as Prometheus works it out.
fn p95(answers: &Answers) -> f64 {
    let (rank, mut below) = (0.95 * answers.all, (0.0, 0.0));
    for (seconds, count) in BUCKETS.into_iter().zip(answers.within) {
        if count >= rank {
            return below.0 + (seconds - below.0) * (rank - below.1) / (count - below.1).max(1.0);
        }
        below = (seconds, count);
    }
    below.0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pages, which all took `seconds`, beside a flood of good redirects.
    fn figures(all: f64, failed: f64, seconds: f64) -> Figures {
        let within = BUCKETS.map(|edge| if seconds <= edge { all } else { 0.0 });
        [Answers { all, failed, within }, Answers { all: 1e6, failed: 0.0, within: [1e6; BUCKETS.len()] }]
    }

    #[test]
    fn a_release_is_refused_for_more_failures_or_a_slower_p95_and_not_for_noise() {
        let (old, bar) = (figures(9_000.0, 45.0, 0.02), Bar { requests: 200.0, seconds_slower: 0.05 });
        assert!(bar.compare(&old, &figures(300.0, 0.0, 0.2), false).is_ok(), "it may be warming up");
        for (new, verdict) in [
            (figures(1_000.0, 14.0, 0.04), "2 kinds compared"),
            (figures(1_000.0, 16.0, 0.02), "it fails more often at pages"),
            (figures(1_000.0, 0.0, 0.2), "it is slower at pages"),
            (figures(1_000.0, 0.0, 60.0), "it is slower at pages"),
            (figures(10.0, 1.0, 2.0), "200 requests are needed to compare pages"),
            (figures(10.0, 10.0, 0.02), "it fails more often at pages"),
        ] {
            let outcome = bar.compare(&old, &new, true).map(|kinds| format!("{} kinds compared", kinds.len()));
            let outcome = outcome.unwrap_or_else(|error| error.to_string());
            assert!(outcome.starts_with(verdict), "{outcome}");
        }
    }
}
