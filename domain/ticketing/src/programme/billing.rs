//! What is announced of one date besides its start: when its doors open, its labels, and a notice.

use base::{
    Error, Result,
    hall_time::HallTime,
    messages::{ToValue, Translated, Value},
    msg, text,
};
use chrono::TimeDelta;
use serde::Serialize;

use super::{Performance, Status};

/// These are worded in each reader's language. Any other label is shown as it was typed.
pub const USUAL_LABELS: [&str; 3] = ["after-talk", "relaxed", "private-hire"];

const MAX_LABELS: usize = 8;
const MAX_DOORS_MINUTES: i32 = 12 * 60;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Billing {
    /// Before the start, so that the doors move with it.
    pub doors_minutes: Option<i32>,
    pub labels: Vec<String>,
    pub notice: Option<Translated>,
}

impl Billing {
    pub(super) fn checked(&self) -> Result<Self> {
        if self.doors_minutes.is_some_and(|minutes| !(0..=MAX_DOORS_MINUTES).contains(&minutes)) {
            return Err(Error::invalid("doors_minutes", msg!("bad-doors-minutes", most = MAX_DOORS_MINUTES)));
        }
        let mut labels = Vec::new();
        for typed in &self.labels {
            labels.extend(text::optional_line("labels", typed, 30)?.filter(|label| !labels.contains(label)));
            if labels.len() > MAX_LABELS {
                return Err(Error::invalid("labels", msg!("too-many-labels", most = MAX_LABELS)));
            }
        }
        let notice = self.notice.as_ref().map(|notice| notice.tidied(|typed| text::paragraphs("notice", typed, 500)));
        let notice = notice.transpose()?.filter(|notice| *notice != Translated::default());
        if notice.as_ref().is_some_and(|notice| notice.text.is_empty()) {
            return Err(Error::invalid("notice", msg!("notice-only-translated")));
        }
        Ok(Self { doors_minutes: self.doors_minutes, labels, notice })
    }

    pub fn shown_labels(&self) -> Vec<Value> {
        self.labels.iter().map(|each| label(each)).collect()
    }
}

pub fn label(name: &str) -> Value {
    if USUAL_LABELS.contains(&name) { msg!("usual-label", name).to_value() } else { name.to_value() }
}

impl Performance {
    pub fn doors_open_at(&self) -> Option<HallTime> {
        let before = self.terms.billing.doors_minutes.filter(|_| self.status != Status::Postponed)?;
        Some(self.hall.time_zone.at(self.starts_at.utc() - TimeDelta::minutes(before.into())))
    }

    /// Its start, or that a new one is to be announced.
    pub fn when(&self) -> Value {
        match self.status {
            Status::Postponed => msg!("postponed-from", time = self.starts_at).to_value(),
            _ => self.starts_at.to_value(),
        }
    }

    /// Its doors and its labels, for a line beside its start.
    pub fn particulars(&self) -> Vec<Value> {
        let doors = self.doors_open_at().map(|time| msg!("doors-open-at", clock = time.clock()).to_value());
        doors.into_iter().chain(self.terms.billing.shown_labels()).collect()
    }
}
