//! One of an entry's ranked choices.

use std::{fmt, str::FromStr};

use base::{Error, Result, messages::Message, msg};
use serde::{Deserialize, Serialize};

use super::Lottery;

pub const MAX_CHOICES: usize = 5;

/// The published list and the entry form spell it `2:S`, or `2:` for any category.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// Its number in the lottery.
    pub date: i32,
    /// None: any.
    pub category: Option<String>,
}

impl Choice {
    /// An empty category is any.
    pub fn new(date: i32, category: &str) -> Self {
        Self { date, category: (!category.is_empty()).then(|| category.to_owned()) }
    }

    pub(super) fn unknown_date() -> Error {
        Error::invalid("choices", msg!("lottery-lacks-date"))
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.date, self.category.as_deref().unwrap_or_default())
    }
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (date, category) = text.split_once(':').ok_or_else(Self::unknown_date)?;
        Ok(Self::new(date.parse().map_err(|_| Self::unknown_date())?, category))
    }
}

impl Lottery {
    /// Without a performance, it is for the first date that can be chosen.
    pub fn choice(&self, performance: Option<&str>, category: &str) -> Result<Choice> {
        let date = match performance {
            Some(id) => self.dates.iter().find(|date| id.parse().ok() == Some(date.performance.id)),
            None => self.dates.iter().find(|date| date.can_be_chosen()).or(self.dates.first()),
        };
        Ok(Choice::new(date.ok_or_else(Choice::unknown_date)?.number, category))
    }

    /// "Thu 1 Apr 2027, 19:00 · S".
    pub fn describe(&self, choice: &Choice) -> Message {
        match (self.date(choice.date).map(|date| date.performance.when()), &choice.category) {
            (Some(time), Some(category)) => msg!("lottery-choice", time, category),
            (Some(time), None) => msg!("lottery-choice-of-any", time),
            (None, _) => msg!("lottery-choice-is-gone"),
        }
    }
}
