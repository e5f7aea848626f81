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
        let sale = performance.sale();
        // A pause keeps the queue, and lets nobody in.
        match sale.obstacle().filter(|_| !matches!(sale, Sale::OpensAt(_) | Sale::Paused)) {
            Some(over) => Err(Refusal::NotOnSale.because(over)),
            None => self.ask("visit", performance, customer).await,
        }
    }

    /// Inside or outside. It takes no place.
    pub async fn check(&self, performance: &Performance, customer: AccountId) -> Result<Position> {
        self.ask("check", performance, customer).await
    }

    /// Gives up a place, or ends a turn.
    pub async fn leave(&self, performance: &Performance, customer: AccountId) -> Result<()> {
        self.ask("leave", performance, customer).await.map(drop)
    }

    async fn ask(&self, action: &str, performance: &Performance, customer: AccountId) -> Result<Position> {
        let Some(room) = performance.terms.waiting_room else { return Ok(Position::Inside { seconds_left: None }) };
        let keys = ["queue", "seen", "inside", "pace", "asked"];
        let keys = keys.map(|part| format!("room:{}:{{{}}}:{part}", self.site, performance.id));
        let lot: f64 = rand::random();
        // Also during a pause, which must neither show the lots nor put anyone behind them.
        let until_opening = (performance.terms.sale_opens_at)
            .map(|time| (time.utc() - performance.as_of).as_seconds_f64())
            .filter(|&seconds| seconds > 0.0);
        let phase = match (until_opening, performance.sale()) {
            (Some(_), _) => "early",
            (None, Sale::Paused) => "paused",
            (None, _) => "open",
        };
        let arguments = (
            action,
            customer.to_string(),
            phase,
            lot,
            room.shoppers,
            room.minutes * 60,
            ABSENCE_SECONDS,
            performance.paused_for.as_seconds_f64(),
        );

        let asked = self.script.evalsha_with_reload::<(String, u32, u32), _, _>(&self.kv, keys.to_vec(), arguments);
        let (position, place, seconds) = self.guard.call(asked).await?;
        Ok(match position.as_str() {
            "early" => Position::Early { opens_in_seconds: until_opening.unwrap_or_default().ceil() as u32 },
            "inside" => Position::Inside { seconds_left: Some(seconds) },
            "queued" => Position::Queued { place, estimate_seconds: seconds },
            _ => Position::Outside,
        })
    }
}
