//! The fields that opening a lottery and changing one share.

use base::{Result, hall_time::GivenTime, text};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::lottery::{Lottery, MAX_HOURS_TO_PAY, Terms};

use crate::{
    components::{Field, LOCAL},
    request::{Number, Stored, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TermsForm {
    closes_at: String,
    randomness: String,
    hours_to_pay: Number<i32>,
}

impl TermsForm {
    pub fn terms(&self) -> Result<Terms<'_>> {
        let closes_at = GivenTime::parse("closes_at", &self.closes_at)?;
        text::line("randomness", &self.randomness, usize::MAX)?;
        Ok(Terms { closes_at, randomness: &self.randomness, hours_to_pay: self.hours_to_pay.unwrap_or(0) })
    }
}

pub fn stored(lottery: &Lottery) -> Stored {
    Stored::default()
        .with("closes_at", t!("lottery-closes"), lottery.closes_at.format(LOCAL))
        .with("randomness", t!("lottery-randomness"), &lottery.randomness)
        .with("hours_to_pay", t!("lottery-hours-to-pay"), lottery.hours_to_pay)
}

pub fn controls() -> AnyView {
    view! {
        <Field name="closes_at" label=t!("lottery-closes") kind="datetime-local" required=true />
        <Field name="randomness" label=t!("lottery-randomness") hint=t!("lottery-randomness-hint") required=true />
        <Field
            name="hours_to_pay"
            label=t!("lottery-hours-to-pay")
            hint=t!("lottery-hours-hint", most = MAX_HOURS_TO_PAY)
            inputmode="numeric"
            required=true
        />
    }
    .into_any()
}
