//! The fields that say when a run plays, and the preview of its dates.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use domain::{Error, Result, inventory::run::Pattern, text};
use leptos::prelude::*;

use super::terms_form::LengthField;
use crate::{
    components::{Checkbox, Field},
    web::Fields,
};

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

/// Every start that the fields describe, those to be left out too.
pub fn starts(fields: &Fields) -> Result<Vec<NaiveDateTime>> {
    let day = |name| {
        let typed = text::narrow(fields.get(name));
        let day = typed.trim().parse::<NaiveDate>().ok().filter(|day| chrono::Datelike::year(day) < 9999);
        day.ok_or_else(|| Error::invalid(name, "Give a date, such as 2027-04-01."))
    };
    let typed_times = text::narrow(fields.get("times"));
    let times = typed_times.split([',', ' ', '、']).filter(|time| !time.is_empty()).map(|time| {
        NaiveTime::parse_from_str(time, "%H:%M")
            .map_err(|_| Error::invalid("times", format!("“{time}” is not a time such as 19:00.")))
    });
    let pattern = Pattern {
        first_day: day("first_day")?,
        last_day: day(if fields.has("last_day") { "last_day" } else { "first_day" })?,
        weekdays: fields.all("weekday").filter_map(|day| day.parse().ok()).collect(),
        times: times.collect::<Result<_>>()?,
    };
    pattern.starts()
}

pub fn is_left_out(fields: &Fields, start: NaiveDateTime) -> bool {
    fields.all("leave_out").any(|sent| sent == start.to_string())
}

pub fn preview(fields: &Fields) -> AnyView {
    let starts = match starts(fields) {
        Ok(starts) => starts,
        Err(_) if !fields.has("first_day") => {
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
