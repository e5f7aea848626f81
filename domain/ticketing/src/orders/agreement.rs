//! What a buyer saw when they agreed. If the booking would differ from it, nothing is booked.

use base::{Error, Result, error::Refusal, ids::SeatId, msg};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::{halls::Mark, pricing::RefundTerms, programme::Performance};

/// What is None was not shown, and is not checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    pub total: Option<i64>,
    pub starts_at: Option<DateTime<Utc>>,
    pub cancel_until: Option<DateTime<Utc>>,
    pub refunds: Option<RefundTerms>,
    /// The seats that have a mark, in order of id.
    pub marks: Option<Vec<(SeatId, Mark)>>,
}

impl Agreement {
    pub(super) const NONE: Self = Self { total: None, starts_at: None, cancel_until: None, refunds: None, marks: None };

    /// Only what `self` had that `now` no longer has. Times are compared as they are shown, to the second.
    pub fn broken_by(&self, now: &Self) -> Self {
        let time = |agreed: Option<DateTime<Utc>>, now: Option<DateTime<Utc>>| {
            agreed.filter(|agreed| now.is_some_and(|now| now.timestamp() != agreed.timestamp()))
        };
        Self {
            total: self.total.filter(|_| self.total != now.total),
            starts_at: time(self.starts_at, now.starts_at),
            cancel_until: time(self.cancel_until, now.cancel_until),
            refunds: self.refunds.filter(|_| self.refunds != now.refunds),
            marks: self.marks.clone().filter(|_| self.marks != now.marks),
        }
    }

    pub(super) fn require_kept(&self, performance: &Performance, now: &Self) -> Result<()> {
        let news = match self.broken_by(now) {
            Self { total: Some(_), .. } => {
                return Err(Error::PriceChanged { total: performance.currency.amount(now.total.unwrap_or_default()) });
            }
            Self { starts_at: Some(_), .. } => msg!("start-changed-not-booked", time = performance.starts_at),
            Self { cancel_until: Some(_), .. } => {
                msg!("deadline-changed-not-booked", time = performance.cancel_deadline())
            }
            Self { refunds: Some(_), .. } => msg!("refunds-changed-not-booked"),
            Self { marks: Some(_), .. } => msg!("seat-changed-not-booked"),
            _ => return Ok(()),
        };
        Err(Refusal::TermsChanged.because(news))
    }
}
