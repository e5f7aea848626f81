//! Selecting many seats at once, for staff.

use web_sys::{Element, HtmlElement, HtmlInputElement};

use super::viewport::Spot;
use crate::islands::dom;

const TICKABLE: &str = "input.seat:not(:disabled)";

pub fn outline(marquee: &HtmlElement, from: Spot, to: Spot) {
    let (width, height) = ((from.x - to.x).abs(), (from.y - to.y).abs());
    for (property, pixels) in
        [("left", from.x.min(to.x)), ("top", from.y.min(to.y)), ("width", width), ("height", height)]
    {
        let _ = marquee.style().set_property(property, &format!("{}px", pixels as i32));
    }
    marquee.set_hidden(false);
}

pub fn select(canvas: &Element, from: Spot, to: Spot, checked: bool) {
    let between = |value: f64, a: f64, b: f64| (a.min(b)..=a.max(b)).contains(&value);
    let mut seats = dom::all::<HtmlInputElement>(canvas, TICKABLE);
    seats.retain(|seat| {
        let at = Spot::middle_of(seat);
        between(at.x, from.x, to.x) && between(at.y, from.y, to.y)
    });
    dom::tick(&seats, checked);
}

pub fn toggle_row(seat: &Element) {
    let seats: Vec<HtmlInputElement> = seat.parent_element().map(|row| dom::all(&row, TICKABLE)).unwrap_or_default();
    dom::tick(&seats, !seats.iter().all(HtmlInputElement::checked));
}
