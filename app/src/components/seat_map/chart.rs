//! A drawing with one page's state laid over it.

use std::sync::Arc;

use leptos::prelude::*;

use super::{Control, Drawing, Look, frame::Framed, rendered::Rendered};

/// Cheap to clone.
#[derive(Clone)]
pub struct Chart {
    pub(super) style: Arc<str>,
    pub(super) canvas: Rendered,
    /// Ticked seats that are in another section, so that the form keeps them.
    pub(super) elsewhere: Rendered,
    pub(super) showing: Showing,
}

#[derive(Clone)]
pub(super) enum Showing {
    /// A hall without seats needs no map.
    OnlyAreas,
    Hall,
    Section(String),
    Overview(Vec<Tally>),
}

#[derive(Clone)]
pub(super) struct Tally {
    pub section: String,
    pub seats: usize,
    /// None where the map is not for choosing.
    pub tickable: Option<usize>,
}

impl Chart {
    /// Its overview then counts all of a section's seats.
    pub fn only_to_look_at(mut self) -> Self {
        if let Showing::Overview(tallies) = &mut self.showing {
            tallies.iter_mut().for_each(|tally| tally.tickable = None);
        }
        self
    }
}

impl Drawing {
    /// `section` says which part of a large hall to show. `look` is asked about seats by their
    /// position in the plan.
    pub fn chart(&self, section: &str, look: impl Fn(usize) -> Look) -> Chart {
        let whole = self.overview.is_none();
        let chosen = if whole { Some(0) } else { section.parse().ok().filter(|&index| index < self.sections.len()) };
        let (mut shown, mut elsewhere, mut open) = (Vec::new(), Vec::new(), Vec::new());

        for (index, section) in self.sections.iter().enumerate() {
            let (is_shown, mut tickable) = (chosen == Some(index), 0);
            for row in &section.rows {
                let seats = Vec::from_iter(row.seats.iter().filter_map(|seat| {
                    let look = look(seat.position);
                    tickable += usize::from(matches!(look.control, Control::Checkbox { .. }));
                    let is_ticked = matches!(look.control, Control::Checkbox { checked: true, .. });
                    (is_shown || is_ticked).then(|| seat.rendered(look))
                }));
                if !seats.is_empty() {
                    let rows = if is_shown { &mut shown } else { &mut elsewhere };
                    rows.push(Rendered::of(view! { <SeatRow name=row.name.clone() seats /> }));
                }
            }
            let seats = section.rows.iter().map(|row| row.seats.len()).sum();
            open.push(Tally { section: section.name.clone(), seats, tickable: Some(tickable) });
        }

        let section = chosen.and_then(|index| self.sections.get(index));
        let sheet = section.map(|section| &section.sheet).or(self.overview.as_ref());
        let counts = sheet.filter(|_| !self.areas.is_empty() && (whole || section.is_none())).map(|sheet| {
            let (frame, counts) = (sheet.frame, self.areas.iter().map(|area| area.count(&look)).collect_view());
            Rendered::of(view! { <Framed frame>{counts}</Framed> })
        });
        Chart {
            style: sheet.map(|sheet| format!("{}{}", self.colors, sheet.style)).unwrap_or_default().into(),
            canvas: sheet.map(|sheet| sheet.svg.clone()).into_iter().chain(counts).chain(shown).collect(),
            elsewhere: Rendered::from_iter(elsewhere),
            showing: match section {
                Some(section) if section.rows.is_empty() => Showing::OnlyAreas,
                _ if whole => Showing::Hall,
                Some(section) => Showing::Section(section.name.clone()),
                None => Showing::Overview(open),
            },
        }
    }
}

#[component]
fn SeatRow(name: String, seats: Vec<Rendered>) -> impl IntoView {
    view! { <div data-row=name inner_html=Rendered::from_iter(seats).html()></div> }
}
