//! A show's dates by month, each with ○, △ or × for the seats that are left.

use std::collections::BTreeMap;

use chrono::{Datelike, NaiveDate, Weekday};
use leptos::prelude::*;
use ticketing::programme::{
    Sale,
    listing::{Date, PLENTY},
};

use super::{
    availability, distinct, halls,
    way_in::{WayIn, way_in},
};
use crate::request::{Via, language, say, t};

/// A phone's cell has no room for a label's words, so a sign stands for them. None is like ○, △ or ×.
const SIGNS: [&str; 6] = ["★", "◆", "♪", "■", "♣", "♠"];

#[derive(Clone, PartialEq)]
struct Mark {
    class: &'static str,
    short: String,
    meaning: String,
}

impl Mark {
    fn seats() -> [Self; 3] {
        let mark = |class, sign: &str, meaning| Self { class, short: sign.to_owned(), meaning };
        [
            mark("vacancy good", "○", t!("calendar-plenty")),
            mark("vacancy warn", "△", t!("calendar-few", plenty = PLENTY)),
            mark("vacancy info", "×", t!("standing-sold-out")),
        ]
    }

    fn of(date: &Date) -> Self {
        let (short, meaning) = match date.performance.sale() {
            Sale::Open if !date.has_only_wheelchair_places => {
                let [plenty, few, none] = Self::seats();
                return date.seats_left.map_or(plenty, |left| if left > 0 { few } else { none });
            }
            Sale::OpensAt(_) if date.is_in_presale => (t!("calendar-presale"), availability(date, None).1),
            Sale::OpensAt(_) => (t!("calendar-soon"), availability(date, None).1),
            Sale::Open => (t!("calendar-wheelchair"), t!("standing-wheelchair-only")),
            Sale::ByLottery(_) => (t!("calendar-lottery"), t!("standing-lottery")),
            Sale::Paused => (t!("calendar-paused"), t!("standing-paused")),
            Sale::Closed | Sale::Unpublished => (t!("calendar-closed"), t!("standing-closed")),
            Sale::Postponed => (t!("calendar-postponed"), t!("standing-postponed")),
            Sale::Cancelled => (t!("calendar-cancelled"), t!("standing-cancelled")),
        };
        Self { class: "vacancy-word info", short, meaning }
    }
}

struct Calendar<'a> {
    days: BTreeMap<NaiveDate, Vec<&'a Date>>,
    is_touring: bool,
    /// Each has the sign of its place here.
    notes: Vec<String>,
    via: Via,
}

pub fn view(dates: &[Date], via: Via) -> AnyView {
    let is_touring = halls(dates).len() > 1;
    let notes = distinct(dates.iter().flat_map(|date| notes(date, is_touring)));
    let mut calendar = Calendar { days: BTreeMap::new(), is_touring, notes, via };
    for date in dates {
        calendar.days.entry(date.performance.starts_at.local().date()).or_default().push(date);
    }
    let days = Vec::from_iter(calendar.days.keys().copied());
    let months = days.chunk_by(|one, next| one.with_day(1) == next.with_day(1));
    let months = months.filter_map(|days| Some(calendar.month(*days.first()?, *days.last()?))).collect_view();
    view! { <div class="calendar">{months} {calendar.legend(dates)}</div> }.into_any()
}

impl Calendar<'_> {
    /// Only the weeks from `first` to `last`, so that a short run is a short calendar.
    fn month(&self, first: NaiveDate, last: NaiveDate) -> AnyView {
        let mondays = first.week(Weekday::Mon).first_day().iter_weeks().take_while(|&monday| monday <= last);
        let weeks = mondays.map(|monday| {
            let cells = monday.iter_days().take(7).map(|day| match day.month() == first.month() {
                true => self.day(day),
                false => view! { <td class="outside"></td> }.into_any(),
            });
            view! { <tr>{cells.collect_view()}</tr> }
        });
        let weekdays = (1..=7).map(|weekday: u32| view! { <th scope="col">{t!("weekday", weekday)}</th> });
        let (weeks, weekdays) = (weeks.collect_view(), weekdays.collect_view());
        view! {
            <table>
                <caption>{t!("calendar-month", month = first.month(), year = first.year().to_string())}</caption>
                <thead>
                    <tr>{weekdays}</tr>
                </thead>
                <tbody>{weeks}</tbody>
            </table>
        }
        .into_any()
    }

    fn day(&self, day: NaiveDate) -> AnyView {
        let dates = self.days.get(&day).into_iter().flatten().map(|date| self.date(date)).collect_view();
        view! { <td><time datetime=day.to_string()>{day.day()}</time> {dates}</td> }.into_any()
    }

    fn date(&self, date: &Date) -> AnyView {
        let (starts_at, notes) = (date.performance.starts_at, notes(date, self.is_touring));
        let (WayIn { href, action, is_inviting }, mark) = (way_in(date, self.via), Mark::of(date));
        let places = notes.iter().filter_map(|note| self.notes.iter().position(|known| known == note));
        let signs: String = places.map(sign).collect();
        let state = if date.is_bookable() && date.seats_left.is_none() {
            mark.meaning
        } else {
            availability(date, date.seats_left).1
        };
        // Someone who speaks to their browser names the link by what they see: its time, and then its word.
        let word =
            Some(mark.short.clone()).filter(|word| word.contains(char::is_alphabetic) && !state.starts_with(word));
        let facts = Vec::from_iter([say(starts_at)].into_iter().chain(word).chain([state]).chain(notes));
        let label = format!("{action}: {}", language::current().say(facts));
        view! {
            <a class=is_inviting.then_some("inviting") href=href aria-label=label>
                {starts_at.clock()}
                " "
                <span class=mark.class>{mark.short}</span>
                <span class="signs">{signs}</span>
            </a>
        }
        .into_any()
    }

    fn legend(&self, dates: &[Date]) -> AnyView {
        let marks = distinct(Mark::seats().into_iter().chain(dates.iter().map(Mark::of)));
        let notes = self.notes.iter().cloned().enumerate();
        let notes = notes.map(|(place, meaning)| Mark { class: "signs", short: sign(place), meaning });
        let entries = marks.into_iter().chain(notes).map(|Mark { class, short, meaning }| {
            view! { <li><span class=class>{short}</span> " " <span>{meaning}</span></li> }
        });
        let entries = entries.collect_view();
        view! { <ul class="calendar-legend" aria-label=t!("calendar-legend")>{entries}</ul> }.into_any()
    }
}

/// What sets this date apart from the others.
fn notes(date: &Date, is_touring: bool) -> Vec<String> {
    let (billing, hall) = (&date.performance.terms.billing, is_touring.then(|| date.performance.hall.name.clone()));
    billing.shown_labels().into_iter().map(say).chain(billing.notice.as_ref().map(say)).chain(hall).collect()
}

fn sign(place: usize) -> String {
    SIGNS.get(place).map_or_else(|| format!("*{}", place + 1 - SIGNS.len()), |&sign| sign.to_owned())
}
