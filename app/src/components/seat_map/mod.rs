//! The one seat map, for customers and staff. Seats are real form controls, so it works without
//! JavaScript. The geometry is drawn once per plan, and each page lays its own state over it.

mod backdrop;
mod drawing;
mod frame;
mod legend;
mod overview;
mod palette;
mod sections;
mod sketch;

use std::{fmt::Write, sync::Arc};

pub use drawing::Drawing;
use html_escape::encode_double_quoted_attribute as escaped;
pub use legend::Legend;
use leptos::{nonce::use_nonce, prelude::*};
pub use sketch::sketch;

use crate::islands::MapControls;

/// How one seat appears on one page.
pub struct Look {
    /// A class from `style/map.css`, or nothing for a free seat.
    pub state: &'static str,
    /// What a screen reader says after the seat's place, such as "6,000 yen, free".
    pub words: String,
    pub control: Control,
}

pub enum Control {
    /// Sent as `seat[]`. The price is in minor units.
    Checkbox {
        id: base::ids::SeatId,
        price: i64,
        checked: bool,
    },
    /// Taken, and ready for the live map to offer again.
    Unavailable {
        id: base::ids::SeatId,
        price: i64,
    },
    Link {
        href: String,
        price: i64,
    },
    Disabled,
}

/// A drawing with one page's state laid over it. Cheap to clone.
#[derive(Clone)]
pub struct Chart {
    style: Arc<str>,
    canvas: Arc<str>,
    /// Ticked seats that are in another section, so that the form keeps them.
    elsewhere: String,
    showing: Showing,
}

#[derive(Clone)]
enum Showing {
    Hall,
    Section(String),
    /// Each section's name and number of seats that can be ticked.
    Overview(Vec<(String, usize)>),
}

impl Drawing {
    /// `section` says which part of a large hall to show. `look` is asked about seats by their
    /// position in the plan.
    pub fn chart(&self, section: &str, look: impl Fn(usize) -> Look) -> Chart {
        let whole = self.overview.is_none();
        let chosen = if whole { Some(0) } else { section.parse().ok().filter(|&index| index < self.sections.len()) };
        let (mut canvas, mut elsewhere, mut open) = (String::new(), String::new(), Vec::new());

        for (index, section) in self.sections.iter().enumerate() {
            let mut tickable = 0;
            for row in &section.rows {
                let mut seats = String::new();
                for seat in &row.seats {
                    let look = look(seat.position);
                    tickable += usize::from(matches!(look.control, Control::Checkbox { .. }));
                    if chosen == Some(index) || matches!(look.control, Control::Checkbox { checked: true, .. }) {
                        write_seat(&mut seats, seat, &look);
                    }
                }
                if !seats.is_empty() {
                    let out = if chosen == Some(index) { &mut canvas } else { &mut elsewhere };
                    out.extend([&row.opening_tag, &seats, "</div>"]);
                }
            }
            open.push((section.name.clone(), tickable));
        }

        let section = chosen.and_then(|index| self.sections.get(index));
        let sheet = section.map(|section| &section.sheet).or(self.overview.as_ref());
        Chart {
            style: sheet.map(|sheet| format!("{}{}", self.colors, sheet.style)).unwrap_or_default().into(),
            canvas: sheet.map(|sheet| format!("{}{canvas}", sheet.svg)).unwrap_or_default().into(),
            elsewhere,
            showing: match section {
                _ if whole => Showing::Hall,
                Some(section) => Showing::Section(section.name.clone()),
                None => Showing::Overview(open),
            },
        }
    }
}

/// Seats are written as text: as view nodes they take three times as long.
fn write_seat(out: &mut String, seat: &drawing::DrawnSeat, look: &Look) {
    let (opening, closing) = match &look.control {
        Control::Checkbox { id, price, checked } => {
            let checked = if *checked { " checked" } else { "" };
            (format!(r#"input type="checkbox" name="seat[]" value="{id}" data-price="{price}"{checked}"#), "")
        }
        Control::Unavailable { id, price } => {
            (format!(r#"input type="checkbox" name="seat[]" value="{id}" data-price="{price}" disabled"#), "")
        }
        Control::Link { href, price } => (format!(r#"a href="{}" data-price="{price}""#, escaped(href)), "</a>"),
        Control::Disabled => (r#"input type="checkbox" disabled"#.to_owned(), ""),
    };
    let drawing::DrawnSeat { attributes, classes, place, .. } = seat;
    let (state, words) = (look.state, escaped(&look.words));
    // Writing to a String cannot fail.
    let _ = write!(out, r#"<{opening} {attributes} class="{classes} {state}" aria-label="{place}, {words}">{closing}"#);
}

/// Stands inside a form. `page` is the path that shows this map, for moving between sections.
#[component]
pub fn SeatMap(
    chart: Chart,
    #[prop(into)] page: String,
    /// Lets staff select by dragging and by whole rows.
    #[prop(optional)]
    sweep: bool,
) -> impl IntoView {
    let go = move |section: String, class: &'static str, label: AnyView| {
        view! {
            <button class=class name="section" value=section formaction=page.clone() formmethod="get" formnovalidate>
                {label}
            </button>
        }
    };
    let (above, below) = match chart.showing {
        Showing::Hall => (None, None),
        Showing::Section(name) => {
            let back = go("all".to_owned(), "button", "All zones".into_any());
            (Some(view! { <div class="map-section">{back}<h2>{name}</h2></div> }), None)
        }
        Showing::Overview(sections) => {
            let buttons = sections.into_iter().enumerate().map(|(index, (name, open))| {
                let label = view! {
                    <b>{index + 1}</b>
                    <span>{name}<small>{base::text::count(open, "seat")}" to choose from"</small></span>
                };
                go(index.to_string(), "zone", label.into_any())
            });
            (None, Some(view! { <div class="zones">{buttons.collect_view()}</div> }))
        }
    };
    let canvas = chart.canvas;
    view! {
        <style nonce=use_nonce() inner_html=chart.style></style>
        {above}
        <a class="skip" href="#after-map">
            "Skip the seats"
        </a>
        <MapControls sweep>
            <div class="map-canvas" role="group" aria-label="Seat map" inner_html=canvas></div>
        </MapControls>
        <div hidden inner_html=chart.elsewhere></div>
        {below}
        <div id="after-map"></div>
    }
}
