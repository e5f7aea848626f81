//! The map as one tab stop, with arrow keys that follow the geometry.

use web_sys::{Element, FocusEvent, HtmlElement, KeyboardEvent};

use super::{sweep, viewport::Spot};
use crate::islands::dom;

const REACHABLE: &str = ".seat:not(:disabled)";

pub fn become_one_tab_stop(canvas: &Element) {
    dom::all::<HtmlElement>(canvas, REACHABLE).iter().for_each(|seat| seat.set_tab_index(-1));
    if let Some(stop) = dom::first::<HtmlElement>(canvas, ".seat:checked").or_else(|| dom::first(canvas, REACHABLE)) {
        stop.set_tab_index(0);
    }
}

/// After seats have changed, one of which may have been the stop.
pub fn keep_one_tab_stop(canvas: &Element) {
    if dom::first::<Element>(canvas, ".seat[tabindex='0']").is_none() {
        become_one_tab_stop(canvas);
    }
}

/// Takes the keyboard off a seat that is about to change, since a disabled one hears no arrow keys.
pub fn step_aside(seat: &Element) -> Option<()> {
    let seat: HtmlElement = dom::closest(seat, ".seat:focus-visible")?;
    towards(&seat, 1.0, 0.0).or_else(|| towards(&seat, -1.0, 0.0))?.focus().ok()
}

pub fn move_tab_stop(event: &FocusEvent) -> Option<()> {
    let seat: HtmlElement = dom::target(event, ".seat")?;
    let canvas: Element = dom::closest(&seat, ".map-canvas")?;
    dom::all::<HtmlElement>(&canvas, ".seat[tabindex='0']").iter().for_each(|old| old.set_tab_index(-1));
    seat.set_tab_index(0);
    Some(())
}

pub fn press(event: &KeyboardEvent, sweep: bool) {
    let Some(seat) = dom::target::<HtmlElement>(event, ".seat") else { return };
    let next = match event.key().as_str() {
        "ArrowLeft" => towards(&seat, -1.0, 0.0),
        "ArrowRight" => towards(&seat, 1.0, 0.0),
        "ArrowUp" => towards(&seat, 0.0, -1.0),
        "ArrowDown" => towards(&seat, 0.0, 1.0),
        "Home" => row_of(&seat).into_iter().next(),
        "End" => row_of(&seat).pop(),
        "r" if sweep && !event.ctrl_key() && !event.meta_key() => return sweep::toggle_row(&seat),
        // Enter would send the form. On a seat, people mean to choose it.
        "Enter" => {
            seat.click();
            None
        }
        _ => return,
    };
    event.prevent_default();
    if let Some(next) = next {
        let _ = next.focus();
    }
}

fn row_of(seat: &Element) -> Vec<HtmlElement> {
    seat.parent_element().map(|row| dom::all(&row, REACHABLE)).unwrap_or_default()
}

/// The nearest seat in a direction. Sideways keeps to the row while it lasts, even round a curve.
fn towards(seat: &HtmlElement, right: f64, down: f64) -> Option<HtmlElement> {
    let from = Spot::middle_of(seat);
    let least = f64::from(seat.offset_width()) * 0.4;
    let nearest = |seats: Vec<HtmlElement>| {
        let scored = seats.into_iter().filter_map(|other| {
            let to = Spot::middle_of(&other);
            let (x, y) = (to.x - from.x, to.y - from.y);
            let (ahead, aside) = (x * right + y * down, (x * down + y * right).abs());
            (ahead > least).then_some((ahead + 3.0 * aside, other))
        });
        scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
    };
    let in_row = if right == 0.0 { None } else { nearest(row_of(seat)) };
    in_row.or_else(|| nearest(dom::all(&dom::closest::<Element>(seat, ".map-canvas")?, REACHABLE)))
}
