//! One seat on a map. It is rendered the first time that it takes a look, and from then on only looked up.

use base::{ids::SeatId, recent::Recent};
use leptos::prelude::*;
use ticketing::halls::{Category, Mark, Place, Seat};

use super::{names, rendered::Rendered};
use crate::request::{say, t};

/// Enough for a seat's usual states. Prices and links vary without limit, so the look longest unused gives way.
const LOOKS_KEPT: usize = 6;

/// How one seat appears on one page.
#[derive(PartialEq)]
pub struct Look {
    /// A class from `style/seat.css`, or nothing for a free seat.
    pub state: &'static str,
    /// What a screen reader says after the seat's place, such as "6,000 yen, free".
    pub words: String,
    pub control: Control,
}

#[derive(PartialEq)]
pub enum Control {
    /// Sent as `seat[]`. The price is in minor units.
    Checkbox {
        id: SeatId,
        price: i64,
        checked: bool,
    },
    /// Taken, and ready for the live map to offer again.
    Unavailable {
        id: SeatId,
        price: i64,
    },
    /// Opens in a new tab, so that the form around the map keeps what was typed.
    Link {
        href: String,
        price: i64,
    },
    Disabled,
}

pub(super) struct DrawnSeat {
    pub position: usize,
    place: Place,
    mark: Option<Mark>,
    category: usize,
    looks: Recent<Look, Rendered, LOOKS_KEPT>,
}

impl DrawnSeat {
    pub fn new(position: usize, seat: &Seat, categories: &[Category]) -> Self {
        let category = categories.iter().position(|category| category.name == seat.category).unwrap_or(0);
        Self { position, place: seat.place.clone(), mark: seat.mark, category, looks: Recent::default() }
    }

    pub fn rendered(&self, look: Look) -> Rendered {
        self.looks.get_or_make(look, |look| Rendered::of(view! { <SeatControl seat=self look /> }))
    }
}

#[component]
fn SeatControl<'a>(seat: &'a DrawnSeat, look: &'a Look) -> AnyView {
    let (id, number) = (format!("s{}", seat.position), names::number(&seat.place).to_owned());
    let colour = format!("c{}", seat.category);
    let long = (number.len() > 3).then_some("long");
    let classes = [Some("seat"), Some(&colour), seat.mark.map(Mark::code), long, Some(look.state)];
    let class = Vec::from_iter(classes.into_iter().flatten()).join(" ");
    let place = match seat.mark {
        Some(mark) => t!("seat-words", first = seat.place, then = say(mark.label()).to_lowercase()),
        None => say(&seat.place),
    };
    let label = t!("seat-words", first = place, then = look.words);

    let (offer, checked, disabled) = match look.control {
        Control::Link { ref href, price } => {
            return view! {
                <a
                    href=href.clone()
                    target="_blank"
                    data-price=price
                    id=id
                    data-n=number
                    class=class
                    aria-label=label
                ></a>
            }
            .into_any();
        }
        Control::Checkbox { id, price, checked } => (Some((id, price)), checked, false),
        Control::Unavailable { id, price } => (Some((id, price)), false, true),
        Control::Disabled => (None, false, true),
    };
    // After Back, a browser would restore ticks by their position among controls, which a sale has shifted.
    view! {
        <input
            type="checkbox"
            autocomplete="off"
            name=offer.map(|_| "seat[]")
            value=offer.map(|(id, _)| id.to_string())
            data-price=offer.map(|(_, price)| price)
            checked=checked
            disabled=disabled
            id=id
            data-n=number
            class=class
            aria-label=label
        />
    }
    .into_any()
}
