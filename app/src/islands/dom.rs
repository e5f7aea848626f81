//! Finding the server-drawn elements that islands work on.

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, EventInit, HtmlInputElement};

pub fn all<T: JsCast>(within: &Element, selector: &str) -> Vec<T> {
    let Ok(nodes) = within.query_selector_all(selector) else { return Vec::new() };
    (0..nodes.length()).filter_map(|index| nodes.get(index)?.dyn_into().ok()).collect()
}

pub fn first<T: JsCast>(within: &Element, selector: &str) -> Option<T> {
    within.query_selector(selector).ok()??.dyn_into().ok()
}

pub fn closest<T: JsCast>(from: &Element, selector: &str) -> Option<T> {
    from.closest(selector).ok()??.dyn_into().ok()
}

/// The event's target, or the nearest element around it, that matches.
pub fn target<T: JsCast>(event: &Event, selector: &str) -> Option<T> {
    closest(event.target()?.dyn_ref()?, selector)
}

/// Ticks or unticks seats, and tells the form once.
pub fn tick(seats: &[HtmlInputElement], checked: bool) {
    seats.iter().for_each(|seat| seat.set_checked(checked));
    let options = EventInit::new();
    options.set_bubbles(true);
    if let (Some(seat), Ok(change)) = (seats.first(), Event::new_with_event_init_dict("change", &options)) {
        let _ = seat.dispatch_event(&change);
    }
}
