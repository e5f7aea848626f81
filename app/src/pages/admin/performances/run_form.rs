//! The fields that say when a run plays, and the preview of its dates.

use base::{Error, Result, text};
use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::scheduling::run::Pattern;

use super::terms_form::LengthField;
use crate::components::{Checkbox, Field};

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

#[component]
pub fn RunFields() -> impl IntoView {
    view! {
        <fieldset class="card pairs">
            <legend>"When"</legend>
            <Field name="first_day" label="First day" kind="date" required=true />
            <Field name="last_day" label="Last day" kind="date" hint="Empty for one day." />
            <Field name="times" label="Times" required=true hint="On the hall’s clock, such as 14:00, 19:00." />
            <LengthField />
            <fieldset class="weekdays">
                <legend>"Only on"</legend>
                {WEEKDAYS.map(|day| view! { <Checkbox name="weekday" value=day label=day /> })}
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
            day.ok_or_else(|| Error::invalid(name, "Give a date, such as 2027-04-01."))
        };
        let typed_times = text::narrow(&self.times);
        let times = typed_times.split([',', ' ', '、']).filter(|time| !time.is_empty()).map(|time| {
            NaiveTime::parse_from_str(time, "%H:%M")
                .map_err(|_| Error::invalid("times", format!("“{time}” is not a time such as 19:00.")))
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
                <h2>"Dates"</h2>
                <p class="muted">"Choose a first day, and they appear here."</p>
            }
            .into_any();
        }
        Err(fault) => {
            return view! {
                <h2>"Dates"</h2>
                <p class="error">{fault.to_string()}</p>
            }
            .into_any();
        }
    };
    let heading = text::count(starts.len(), "date");
    let rows = starts.into_iter().map(|start| {
        let label = start.format("%a %-d %b %Y, %H:%M").to_string();
        view! {
            <li>
                <Checkbox name="leave_out" value=start.to_string() label />
            </li>
        }
    });
    view! {
        <h2>{heading}</h2>
        <p class="hint">"Tick any that you want to leave out."</p>
        <ul class="run-dates">{rows.collect_view()}</ul>
    }
    .into_any()
}
