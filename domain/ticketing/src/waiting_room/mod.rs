//! A performance's waiting room lets a few customers shop at a time, and queues the rest.
//!
//! It lives in kv alone. If kv loses it, it forms again from those who are still asking. While
//! kv does not answer, nobody goes in: that would be ahead of those who wait.

use std::time::Duration;

use base::{Result, error::Refusal, guard::Guard, ids::AccountId};
use fred::{prelude::Client, types::scripts::Script};
use uuid::Uuid;

use crate::programme::{Performance, Sale};

/// Whoever has not asked for this long has left, and loses their place.
pub const ABSENCE_SECONDS: u32 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// The sale has not opened. Places are drawn by lot, and shown when it does.
    Early {
        opens_in_seconds: u32,
    },
    /// The first in the queue has place 1.
    Queued {
        place: u32,
        estimate_seconds: u32,
    },
    /// Free to shop, without a time limit if there is no room to pass.
    Inside {
        seconds_left: Option<u32>,
    },
    Outside,
}

impl Position {
    /// When to ask again: soon near the front, and always well within `ABSENCE_SECONDS`.
    pub fn ask_again_in_seconds(self) -> u32 {
        match self {
            // Spread out, so that the whole room does not knock in the opening second.
            Self::Early { opens_in_seconds } => (opens_in_seconds.min(20) + rand::random_range(1..=3)).min(20),
            Self::Queued { estimate_seconds, place } => (estimate_seconds / 4).min(place).clamp(3, 20),
            Self::Inside { .. } | Self::Outside => 20,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GivenUp {
    Place,
    Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crowd {
    pub queued: u32,
    pub shopping: u32,
}

pub struct Rooms {
    kv: Client,
    guard: Guard,
    site: Uuid,
    script: Script,
}

impl Rooms {
    pub fn new(kv: Client, site: Uuid) -> Self {
        let script = Script::from_lua(include_str!("room.lua"));
        Self { kv, site, script, guard: Guard::new(Duration::from_secs(2)) }
    }

    /// Takes a place or keeps it, and goes in if it is the customer's turn.
    pub async fn visit(&self, performance: &Performance, customer: AccountId) -> Result<Position> {
        require_seats_to_come(performance)?;
        self.position("visit", performance, customer).await
    }

    /// As `visit`, but whoever has booked or left stays outside. Back can bring them here without their meaning it,
    /// and a turn that they do not use is the next person's loss.
    pub async fn look_in(&self, performance: &Performance, customer: AccountId) -> Result<Position> {
        require_seats_to_come(performance)?;
        self.position("look", performance, customer).await
    }

    /// Inside or outside. It takes no place.
    pub async fn check(&self, performance: &Performance, customer: AccountId) -> Result<Position> {
        self.position("check", performance, customer).await
    }

    /// Gives up a place, or ends a turn. None if the customer had neither.
    pub async fn leave(&self, performance: &Performance, customer: AccountId) -> Result<Option<GivenUp>> {
        let answer = self.ask("leave", performance, Some(customer)).await?;
        Ok(answer.and_then(|(was, ..)| match was.as_str() {
            "inside" => Some(GivenUp::Turn),
            "queued" => Some(GivenUp::Place),
            _ => None,
        }))
    }

    pub async fn crowd(&self, performance: &Performance) -> Result<Crowd> {
        let (_, queued, shopping) = self.ask("count", performance, None).await?.unwrap_or_default();
        Ok(Crowd { queued, shopping })
    }

    async fn position(&self, action: &str, performance: &Performance, customer: AccountId) -> Result<Position> {
        let Some((position, place, seconds)) = self.ask(action, performance, Some(customer)).await? else {
            return Ok(Position::Inside { seconds_left: None });
        };
        Ok(match position.as_str() {
            "early" => {
                Position::Early { opens_in_seconds: until_opening(performance).unwrap_or_default().ceil() as u32 }
            }
            "inside" => Position::Inside { seconds_left: Some(seconds) },
            "queued" => Position::Queued { place, estimate_seconds: seconds },
            _ => Position::Outside,
        })
    }

    /// None if the performance has no room.
    async fn ask(
        &self,
        action: &str,
        performance: &Performance,
        customer: Option<AccountId>,
    ) -> Result<Option<(String, u32, u32)>> {
        let Some(room) = performance.terms.waiting_room else { return Ok(None) };
        let keys = ["queue", "seen", "inside", "pace", "asked", "left"];
        let keys = keys.map(|part| format!("room:{}:{{{}}}:{part}", self.site, performance.id));
        let lot: f64 = rand::random();
        let phase = match (until_opening(performance), performance.sale()) {
            (Some(_), _) => "early",
            (None, Sale::Paused) => "paused",
            (None, _) => "open",
        };
        let arguments = (
            action,
            customer.map(|id| id.to_string()).unwrap_or_default(),
            phase,
            lot,
            room.shoppers,
            room.minutes * 60,
            ABSENCE_SECONDS,
            performance.paused_for.as_seconds_f64(),
        );

        self.guard.call(self.script.evalsha_with_reload(&self.kv, keys.to_vec(), arguments)).await.map(Some)
    }
}

/// A pause keeps the queue, and lets nobody in.
fn require_seats_to_come(performance: &Performance) -> Result<()> {
    let sale = performance.sale();
    match sale.obstacle().filter(|_| !matches!(sale, Sale::OpensAt(_) | Sale::Paused)) {
        Some(over) => Err(Refusal::NotOnSale.because(over)),
        None => Ok(()),
    }
}

/// In seconds. Also during a pause, which must neither show the lots nor put anyone behind them.
fn until_opening(performance: &Performance) -> Option<f64> {
    let seconds = (performance.terms.sale_opens_at?.utc() - performance.as_of).as_seconds_f64();
    (seconds > 0.0).then_some(seconds)
}
