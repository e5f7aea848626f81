//! What a drill may promise of the answers. A broken promise is noted, and the drill goes on.

use std::time::Duration;

use super::{
    Sale,
    history::{Answer, Errand},
};

/// A request that takes longer has hung.
const LONGEST_ANSWER: Duration = Duration::from_secs(10);
const LONGEST_QUICK_REFUSAL: Duration = Duration::from_secs(3);

impl Sale {
    pub fn promise(&mut self, promise: &str, is_kept: bool) {
        if !is_kept {
            self.breaches.push(format!("not so: {promise}"));
        }
    }

    pub fn promise_no_failure(&mut self) {
        self.promise_of_each("no request fails", &self.history.answers(), |answer| answer.served);
    }

    pub fn promise_nobody_signed_out(&mut self) {
        self.promise_of_each("nobody is signed out", &self.history.answers(), |answer| answer.status != Some(401));
    }

    /// From the start of the sale until now.
    pub fn promise_served(&mut self, errands: &[Errand]) {
        let is_kept = |answer: &Answer| answer.served || !errands.contains(&answer.errand);
        self.promise_of_each(&format!("{errands:?} go on"), &self.history.answers(), is_kept);
    }

    pub fn promise_refused(&mut self, errands: &[Errand], outage: &[Answer]) {
        let is_kept = |answer: &Answer| answer.status == Some(503) || !errands.contains(&answer.errand);
        self.promise_of_each(&format!("{errands:?} get 503"), outage, is_kept);
    }

    pub fn promise_quick(&mut self, outage: &[Answer]) {
        let bound = LONGEST_QUICK_REFUSAL * self.site.ground.slack;
        self.promise_of_each("a refusal is quick", outage, |answer| answer.took <= bound);
    }

    pub(super) fn promise_what_every_drill_does(&mut self) {
        let (answers, bound) = (self.history.answers(), LONGEST_ANSWER * self.site.ground.slack);
        self.promise_of_each("nothing hangs", &answers, |answer| answer.took <= bound);
        let is_orderly = |answer: &Answer| answer.served || matches!(answer.status, Some(401 | 503));
        self.promise_of_each("a failure is a 503, or a 401 for a lost session", &answers, is_orderly);
    }

    fn promise_of_each(&mut self, promise: &str, answers: &[Answer], is_kept: impl Fn(&Answer) -> bool) {
        let against: Vec<_> = answers.iter().filter(|answer| !is_kept(answer)).collect();
        if let Some(first) = against.first() {
            self.promise(&format!("{promise}. Answers against it: {}, first {first}", against.len()), false);
        }
    }
}
