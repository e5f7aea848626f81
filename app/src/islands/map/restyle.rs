//! Changing one server-drawn seat to show a new status.

use leptos::prelude::document;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

use super::{LiveWords, keys};
use crate::islands::dom;

const STATES: [&str; 5] = ["held", "taken", "sold", "blocked", "allocated"];

/// How a seat's label ends in each state.
#[derive(Clone, Serialize, Deserialize)]
pub struct StateWords {
    pub comma: String,
    pub free: String,
    pub held: String,
    pub taken: String,
    pub sold: String,
    pub blocked: String,
}

impl StateWords {
    fn ending(&self, state: &str) -> String {
        let word = match state {
            "held" => &self.held,
            "taken" => &self.taken,
            "sold" => &self.sold,
            "blocked" => &self.blocked,
            _ => &self.free,
        };
        format!("{}{word}", self.comma)
    }
}

/// `letter` is the feed's. Returns the seat's name if it was chosen and someone else has it now.
pub fn restyle(position: usize, letter: u8, sold_link: Option<&str>, words: &LiveWords) -> Option<String> {
    let state = match (letter, sold_link) {
        (b'.', _) => "free",
        (b'h', _) => "held",
        (_, None) => "taken",
        (b'B', Some(_)) => "sold",
        (_, Some(_)) => "blocked",
    };
    let seat = document().get_element_by_id(&format!("s{position}"))?;
    let classes = seat.class_list();
    // The feed does not say whose a seat is, so the page has marked the viewer's own.
    let was_own = classes.contains("own");
    if was_own {
        if state == if sold_link.is_some() { "sold" } else { "held" } {
            return None;
        }
        classes.remove_1("own").ok()?;
    }
    let was = STATES.into_iter().find(|state| classes.contains(state)).unwrap_or("free");
    // The feed is public, so it calls an allocated seat blocked.
    if was == state || (was, state) == ("allocated", "blocked") {
        return None;
    }
    keys::step_aside(&seat);
    classes.remove_2(was, "offered").ok()?;
    classes.add_1(state).ok()?;
    let label = seat.get_attribute("aria-label")?;
    let (place_and_price, _) =
        label.rsplit_once(&words.states.ending(was)).or(label.rsplit_once(&words.states.comma))?;
    seat.set_attribute("aria-label", &format!("{place_and_price}{}", words.states.ending(state))).ok()?;

    let can_be_chosen = matches!(state, "free" | "blocked");
    let checkbox = seat.dyn_ref::<HtmlInputElement>();
    let lost = checkbox.filter(|seat| seat.checked() && !can_be_chosen).map(|seat| {
        dom::tick(std::slice::from_ref(seat), false);
        words.seat.of(seat)
    });
    let seat = match sold_link {
        Some(link) if state == "sold" && checkbox.is_some() => become_link(&seat, link)?,
        Some(_) if state != "sold" && checkbox.is_none() => become_checkbox(&seat)?,
        _ => seat,
    };
    if let Some(checkbox) = seat.dyn_ref::<HtmlInputElement>() {
        // A seat has no name while the performance is not on sale.
        checkbox.set_disabled(!can_be_chosen || checkbox.name().is_empty());
    }
    seat.set_attribute("tabindex", "-1").ok()?;
    // The viewer has booked it, in another tab or before going back.
    lost.filter(|_| !was_own)
}

fn become_link(seat: &Element, link: &str) -> Option<Element> {
    replace(seat, "a", &[("href", &format!("{link}{}", seat.get_attribute("value")?)), ("target", "_blank")])
}

fn become_checkbox(seat: &Element) -> Option<Element> {
    let href = seat.get_attribute("href")?;
    let id = href.rsplit('/').next()?;
    replace(seat, "input", &[("type", "checkbox"), ("autocomplete", "off"), ("name", "seat[]"), ("value", id)])
}

fn replace(seat: &Element, tag: &str, attributes: &[(&str, &str)]) -> Option<Element> {
    let new = document().create_element(tag).ok()?;
    for name in ["id", "class", "aria-label", "data-n", "data-price"] {
        new.set_attribute(name, &seat.get_attribute(name)?).ok()?;
    }
    for (name, value) in attributes {
        new.set_attribute(name, value).ok()?;
    }
    seat.replace_with_with_node_1(&new).ok()?;
    Some(new)
}
