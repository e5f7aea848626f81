//! A sale that goes on while something breaks.

pub mod audit;
mod crowd;
mod customer;
pub mod history;
mod promises;

use std::{
    sync::Arc,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::Result;
use crowd::Crowd;
use history::{Answer, Errand, History};

use super::{report::Outcome, season::Season, site::Site};
use crate::wait::until;

/// More than the crowd can buy in the longest drill.
const SEATS: usize = 1_500;
/// lb takes the apps in turn, so this many answers have most likely come from all three.
const ENOUGH_ANSWERS: usize = 6;
const SHORTEST_SPELL: Duration = Duration::from_secs(2);

pub struct Sale {
    pub site: Site,
    pub season: Season,
    pub history: Arc<History>,
    crowd: Crowd,
    recovery: Option<Duration>,
    breaches: Vec<String>,
}

impl Sale {
    /// Opens a sale, lets `fault` happen once it is going well, and closes it. `fault` returns the time to recover.
    pub fn endure(site: &Site, fault: impl FnOnce(&mut Self) -> Result<Option<Duration>>) -> Result<Self> {
        let (season, history) = (Season::open(site, SEATS)?, Arc::new(History::default()));
        let crowd = Crowd::gather(site, &season, &history)?;
        let mut sale = Self { site: site.clone(), season, history, crowd, recovery: None, breaches: Vec::new() };
        match sale.recovery().and_then(|_| fault(&mut sale)) {
            Ok(recovery) => sale.recovery = recovery,
            Err(error) => sale.breaches.push(format!("{error:#}")),
        }
        sale.close();
        sale.promise_what_every_drill_does();
        sale.history.write(site.ground.log("answers")?)?;
        Ok(sale)
    }

    /// Sends the crowd home. Each customer first finishes the order in hand.
    pub fn close(&mut self) {
        self.crowd.disperse();
    }

    /// Lets the sale go on as things are until every errand has been tried several times. Returns those answers.
    pub fn spell(&self) -> Result<Vec<Answer>> {
        let began = Instant::now();
        sleep(SHORTEST_SPELL);
        until("every errand has been tried", || {
            Ok(Errand::STEADY.iter().all(|&errand| self.history.answers_to(errand, began).len() >= ENOUGH_ANSWERS))
        })?;
        Ok(self.history.answers().into_iter().filter(|answer| answer.asked >= began).collect())
    }

    /// Waits until every errand is served steadily, and returns how long from now requests went on failing.
    pub fn recovery(&self) -> Result<Duration> {
        let began = Instant::now();
        for errand in Errand::STEADY {
            until(&format!("{errand:?} is served steadily"), || {
                let answers = self.history.answers_to(errand, began);
                Ok(answers.iter().rev().take_while(|answer| answer.served).count() >= ENOUGH_ANSWERS)
            })?;
        }
        let failures = self.history.answers().into_iter().filter(|answer| !answer.served);
        let last = failures.map(|answer| answer.asked + answer.took).max().unwrap_or(began);
        Ok(last.saturating_duration_since(began))
    }

    /// Compares what the crowd was told with the database and the mailbox.
    pub fn audit(mut self) -> Result<Outcome> {
        let (answers, receipts) = (self.history.answers(), self.history.receipts());
        audit::await_mail(&self.site, &receipts);
        let findings = audit::examine(&self.site, &self.season, &receipts)?;
        self.breaches.extend(findings.iter().map(ToString::to_string));
        Ok(Outcome {
            requests: answers.len(),
            failed: answers.iter().filter(|answer| !answer.served).count(),
            slowest: answers.iter().map(|answer| answer.took).max().unwrap_or_default(),
            bookings: audit::bookings(&receipts).len(),
            recovery: self.recovery,
            breaches: self.breaches,
        })
    }
}
