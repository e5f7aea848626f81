//! The fields that say when a run may play, and which of those dates are ticked.

use std::collections::BTreeSet;

use base::{Error, Result, msg, text};
use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::scheduling::grid::Grid;

use super::terms_form::LengthField;
use crate::{
    components::{Field, LOCAL},
    request::t,
};

#[component]
pub fn RunFields() -> impl IntoView {
    view! {
        <fieldset class="card pairs">
            <legend>{t!("run-when")}</legend>
            <Field name="first_day" label=t!("run-first-day") kind="date" required=true />
            <Field name="last_day" label=t!("run-last-day") kind="date" hint=t!("run-last-day-hint") />
            <Field name="times" label=t!("run-times") required=true hint=t!("run-times-hint") />
            <LengthField />
        </fieldset>
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RunForm {
    first_day: String,
    last_day: String,
    times: String,
    /// Those that are ticked.
    start: Vec<String>,
    /// Those that were ticked in a grid with other days or times, such as one that is half retyped.
    aside: Vec<String>,
}

impl RunForm {
    /// None until there is a first day.
    pub fn grid(&self) -> Option<Result<Grid>> {
        (!self.first_day.trim().is_empty()).then(|| self.typed_grid())
    }

    fn typed_grid(&self) -> Result<Grid> {
        let day = |name, typed: &str| {
            let typed = text::narrow(typed);
            let day = typed.trim().parse::<NaiveDate>().ok().filter(|day| chrono::Datelike::year(day) < 9999);
            day.ok_or_else(|| Error::invalid(name, msg!("run-not-a-date")))
        };
        let typed_times = text::narrow(&self.times);
        let times = typed_times.split([',', ' ', '、']).filter(|time| !time.is_empty());
        let first_day = day("first_day", &self.first_day)?;
        let last_day = if self.last_day.trim().is_empty() { first_day } else { day("last_day", &self.last_day)? };
        Grid::new(first_day, last_day, times.map(|time| clock("times", time)).collect::<Result<_>>()?)
    }

    /// With those that are set aside.
    pub fn ticks(&self) -> BTreeSet<NaiveDateTime> {
        starts(self.start.iter().chain(&self.aside))
    }

    /// The dates to schedule. A grid of one needs no tick.
    pub fn chosen(&self) -> Result<Vec<NaiveDateTime>> {
        let (grid, ticked) = (self.typed_grid()?, starts(&self.start));
        if ticked.iter().any(|start| !grid.starts().contains(start)) {
            return Err(Error::invalid("start", msg!("grid-has-changed")));
        }
        Ok(if grid.starts().len() == 1 { grid.starts().to_vec() } else { Vec::from_iter(ticked) })
    }
}

pub fn clock(field: &'static str, time: &str) -> Result<NaiveTime> {
    NaiveTime::parse_from_str(text::narrow(time).trim(), "%H:%M")
        .map_err(|_| Error::invalid(field, msg!("run-not-a-time", time)))
}

fn starts<'a>(values: impl IntoIterator<Item = &'a String>) -> BTreeSet<NaiveDateTime> {
    values.into_iter().filter_map(|value| NaiveDateTime::parse_from_str(value, LOCAL).ok()).collect()
}
