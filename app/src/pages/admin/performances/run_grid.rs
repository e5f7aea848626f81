//! The grid on which a run's dates are ticked: a row for each day, and a column for each time.

use std::collections::BTreeSet;

use base::{Result, hall_time};
use chrono::{Datelike, NaiveDateTime, NaiveTime};
use leptos::prelude::*;
use ticketing::{
    halls::Hall,
    scheduling::grid::{Cell, MAX_CELLS, Obstacle},
};

use super::run_form::RunForm;
use crate::{
    components::{Hidden, LOCAL},
    request::{Visit, paths, say, t},
};

/// The dates that one button ticks.
#[derive(Clone, Copy)]
enum Group {
    All,
    /// From 1, for Monday.
    Weekday(u32),
    Time(NaiveTime),
}

impl Group {
    fn of(start: NaiveDateTime) -> [Self; 3] {
        [Self::All, Self::Weekday(start.weekday().number_from_monday()), Self::Time(start.time())]
    }

    /// What its button sends as `do`.
    fn verb(self) -> String {
        match self {
            Self::All => "tick-all".to_owned(),
            Self::Weekday(weekday) => format!("tick-weekday-{weekday}"),
            Self::Time(time) => format!("tick-{}", time.format("%H:%M")),
        }
    }

    fn button(self) -> AnyView {
        let label = match self {
            Self::All => t!("grid-all"),
            Self::Weekday(weekday) => t!("weekday", weekday),
            Self::Time(time) => time.format("%H:%M").to_string(),
        };
        let back_here = format!("{}#preview", paths::Schedule);
        view! {
            <button class="button" name="do" value=self.verb() formaction=back_here formnovalidate>
                {label}
            </button>
        }
        .into_any()
    }
}

pub struct RunGrid {
    /// Why there is no grid, if that is a fault in the form.
    fault: Option<String>,
    times: Vec<NaiveTime>,
    cells: Vec<Cell>,
    ticks: BTreeSet<NaiveDateTime>,
}

impl RunGrid {
    pub async fn load(visit: &Visit, form: &RunForm, hall: &Hall, minutes: i32) -> Result<Self> {
        let empty = Self { fault: None, times: Vec::new(), cells: Vec::new(), ticks: form.ticks() };
        let grid = match form.grid() {
            Some(Ok(grid)) => grid,
            Some(Err(fault)) => return Ok(Self { fault: Some(say(fault.message())), ..empty }),
            None => return Ok(empty),
        };
        let cells = grid.cells(visit.db(), visit.actor()?, hall, minutes).await?;
        Ok(Self { times: grid.times().to_vec(), cells, ..empty })
    }

    /// A group's button ticks its dates, or unticks them if they are all ticked.
    pub fn after(mut self, verb: &str) -> Self {
        let is_meant = |&start: &NaiveDateTime| Group::of(start).into_iter().any(|group| group.verb() == verb);
        let meant: BTreeSet<_> = self.free().filter(is_meant).collect();
        self.ticks = if meant.is_subset(&self.ticks) { &self.ticks - &meant } else { &self.ticks | &meant };
        self
    }

    fn free(&self) -> impl Iterator<Item = NaiveDateTime> {
        self.cells.iter().filter(|cell| cell.obstacle.is_none()).map(|cell| cell.start)
    }

    pub fn view(&self) -> AnyView {
        let content = match (&self.fault, self.cells.as_slice()) {
            (Some(fault), _) => view! { <h2>{t!("run-dates")}</h2> <p class="error">{fault.clone()}</p> }.into_any(),
            (None, []) => {
                view! { <h2>{t!("run-dates")}</h2> <p class="muted">{t!("run-choose-first-day")}</p> }.into_any()
            }
            (None, [only]) => view! {
                <h2>{t!("count-dates", count = self.free().count())}</h2>
                <p>{say(hall_time::in_full(only.start))} {only.obstacle.as_ref().map(why_not)}</p>
            }
            .into_any(),
            _ => self.table(),
        };
        let drawn: BTreeSet<_> = self.free().filter(|_| self.cells.len() > 1).collect();
        let aside = (self.ticks.difference(&drawn).take(MAX_CELLS / 2))
            .map(|start| view! { <Hidden name="aside" value=start.format(LOCAL).to_string() /> });
        (content, aside.collect_view()).into_any()
    }

    fn table(&self) -> AnyView {
        let weekdays: BTreeSet<_> = self.free().map(|start| start.weekday().number_from_monday()).collect();
        let groups = [Group::All].into_iter().chain(weekdays.into_iter().map(Group::Weekday));
        let columns = self.times.iter().map(|&time| view! { <th scope="col">{Group::Time(time).button()}</th> });
        let rows = self.cells.chunk_by(|a, b| a.start.date() == b.start.date()).map(|day| {
            view! {
                <tr>
                    <th scope="row">{day.first().map(|cell| say(hall_time::day(cell.start.date())))}</th>
                    {day.iter().map(|cell| self.cell(cell)).collect_view()}
                </tr>
            }
        });
        let count = self.free().filter(|start| self.ticks.contains(start)).count();
        let (groups, columns, rows) =
            (groups.map(Group::button).collect_view(), columns.collect_view(), rows.collect_view());
        view! {
            <h2>{t!("count-dates", count)}</h2>
            <p class="hint">{t!("grid-hint")}</p>
            <div class="run-groups">{groups}</div>
            <div class="run-grid">
                <table>
                    <thead>
                        <tr>
                            <th scope="col">{t!("grid-day")}</th>
                            {columns}
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
        }
        .into_any()
    }

    fn cell(&self, Cell { start, obstacle }: &Cell) -> AnyView {
        if let Some(obstacle) = obstacle {
            return view! { <td>{why_not(obstacle)}</td> }.into_any();
        }
        let (value, checked) = (start.format(LOCAL).to_string(), self.ticks.contains(start));
        let label = say(hall_time::in_full(*start));
        view! {
            <td>
                <label class="check">
                    <input type="checkbox" name="start" value=value checked=checked aria-label=label />
                </label>
            </td>
        }
        .into_any()
    }
}

fn why_not(obstacle: &Obstacle) -> AnyView {
    let words = match obstacle {
        Obstacle::Past => t!("grid-past"),
        Obstacle::ClockChange => t!("grid-clock-change"),
        Obstacle::Taken(None) => t!("grid-taken"),
        Obstacle::Taken(Some(title)) => t!("grid-taken-by", title),
    };
    view! { <small class="clamp">{words}</small> }.into_any()
}
