//! The fields that say when a run plays, and the preview of its dates.

use base::{Error, Result, hall_time, msg, text};
use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::scheduling::run::Pattern;

use super::terms_form::LengthField;
use crate::{
    components::{Checkbox, Field},
    request::{say, t},
};

/// As the form sends them.
const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

#[component]
pub fn RunFields() -> impl IntoView {
    let weekdays = (1_u32..).zip(WEEKDAYS).map(|(weekday, value)| {
        view! { <Checkbox name="weekday" value label=t!("weekday", weekday) /> }
    });
    view! {
        <fieldset class="card pairs">
            <legend>{t!("run-when")}</legend>
            <Field name="first_day" label=t!("run-first-day") kind="date" required=true />
            <Field name="last_day" label=t!("run-last-day") kind="date" hint=t!("run-last-day-hint") />
            <Field name="times" label=t!("run-times") required=true hint=t!("run-times-hint") />
            <LengthField />
            <fieldset class="weekdays">
                <legend>{t!("run-only-on")}</legend>
                {weekdays.collect_view()}
            </fieldset>
        </fieldset>
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RunForm {
    first_day: String,
    last_day: String,
    times: String,
    weekday: Vec<String>,
    leave_out: Vec<String>,
}

impl RunForm {
    /// Every start that the fields describe, those to be left out too.
    pub fn starts(&self) -> Result<Vec<NaiveDateTime>> {
        let day = |name, typed: &str| {
            let typed = text::narrow(typed);
            let day = typed.trim().parse::<NaiveDate>().ok().filter(|day| chrono::Datelike::year(day) < 9999);
            day.ok_or_else(|| Error::invalid(name, msg!("run-not-a-date")))
        };
        let typed_times = text::narrow(&self.times);
        let times = typed_times.split([',', ' ', '、']).filter(|time| !time.is_empty()).map(|time| {
            NaiveTime::parse_from_str(time, "%H:%M").map_err(|_| Error::invalid("times", msg!("run-not-a-time", time)))
        });
        let first_day = day("first_day", &self.first_day)?;
        let pattern = Pattern {
            first_day,
            last_day: if self.last_day.trim().is_empty() { first_day } else { day("last_day", &self.last_day)? },
            weekdays: self.weekday.iter().filter_map(|day| day.parse().ok()).collect(),
            times: times.collect::<Result<_>>()?,
        };
        pattern.starts()
    }

    pub fn leaves_out(&self, start: NaiveDateTime) -> bool {
        self.leave_out.contains(&start.to_string())
    }
}

pub fn preview(run: &RunForm) -> AnyView {
    let starts = match run.starts() {
        Ok(starts) => starts,
        Err(_) if run.first_day.trim().is_empty() => {
            return view! {
                <h2>{t!("run-dates")}</h2>
                <p class="muted">{t!("run-choose-first-day")}</p>
            }
            .into_any();
        }
        Err(fault) => {
            return view! {
                <h2>{t!("run-dates")}</h2>
                <p class="error">{say(fault.message())}</p>
            }
            .into_any();
        }
    };
    let heading = t!("count-dates", count = starts.iter().filter(|&&start| !run.leaves_out(start)).count());
    let rows = starts.into_iter().map(|start| {
        let label = say(hall_time::in_full(start));
        view! {
            <li>
                <Checkbox name="leave_out" value=start.to_string() label />
            </li>
        }
    });
    view! {
        <h2>{heading}</h2>
        <p class="hint">{t!("run-leave-out")}</p>
        <ul class="run-dates">{rows.collect_view()}</ul>
    }
    .into_any()
}
