//! Zooming, panning, arrow keys and sweeping for a server-drawn seat map, with one listener of each
//! kind however many seats there are.

mod address;
mod keys;
mod live;
mod restyle;
mod sweep;
mod viewport;

use leptos::{html, prelude::*};
pub use live::{LiveSeats, LiveWords};
pub use restyle::StateWords;
use serde::{Deserialize, Serialize};
use viewport::{Spot, Viewport};
use web_sys::{Element, HtmlElement, MouseEvent, PointerEvent, TouchEvent, WheelEvent};

use super::dom;

/// What the pointer has been doing since it went down.
#[derive(Clone, Copy, Default)]
struct Gesture {
    by_touch: bool,
    /// Where a mouse drag began, and where it was last.
    drag: Option<(Spot, Spot)>,
    moved: bool,
    finger_gap: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MapWords {
    pub zoom_in: String,
    pub zoom_out: String,
    pub fit: String,
    pub pinch: String,
}

#[island]
pub fn MapControls(sweep: bool, words: MapWords, children: Children) -> impl IntoView {
    let MapWords { zoom_in, zoom_out, fit, pinch: hint } = words;
    let (element, marquee) = (NodeRef::<html::Div>::new(), NodeRef::<html::Div>::new());
    let gesture = StoredValue::new(Gesture::default());
    let readout = RwSignal::new(None::<String>);
    let with_viewport = move |act: &dyn Fn(Viewport)| element.get_untracked().and_then(Viewport::new).map_or((), act);
    let zoom = move |factor| with_viewport(&|viewport| viewport.zoom(factor, viewport.middle()));
    Effect::new(move || with_viewport(&|viewport| keys::become_one_tab_stop(&viewport.canvas)));

    let press = move |event: PointerEvent| {
        let by_touch = event.pointer_type() != "mouse";
        let on_map = event.button() == 0 && dom::target::<Element>(&event, ".map-canvas").is_some();
        let drag = (!by_touch && on_map).then(|| (Spot::of(&event), Spot::of(&event)));
        gesture.set_value(Gesture { by_touch, drag, ..Gesture::default() });
    };
    let drag = move |event: PointerEvent| {
        let (Some((from, last)), 1) = (gesture.get_value().drag, event.buttons()) else { return };
        let now = Spot::of(&event);
        if !gesture.get_value().moved && from.distance(now) < 6.0 {
            return;
        }
        gesture.update_value(|gesture| (gesture.drag, gesture.moved) = (Some((from, now)), true));
        with_viewport(&|viewport| {
            let _ = viewport.element.set_pointer_capture(event.pointer_id());
            match marquee.get_untracked().filter(|_| sweep) {
                Some(marquee) => sweep::outline(&marquee, from, now),
                None => viewport.pan(last.x - now.x, last.y - now.y),
            }
        });
    };
    let lift = move |event: PointerEvent| {
        let Gesture { drag, moved, .. } = gesture.get_value();
        gesture.update_value(|gesture| gesture.drag = None);
        if let (Some((from, to)), Some(marquee), true) = (drag, marquee.get_untracked(), moved && sweep) {
            marquee.set_hidden(true);
            with_viewport(&|viewport| sweep::select(&viewport.canvas, from, to, !event.alt_key()));
        }
    };
    let click = move |event: MouseEvent| {
        let Gesture { by_touch, moved, .. } = gesture.get_value();
        with_viewport(&|viewport| match event.detail() {
            // A click by keyboard or by a screen reader needs no aim.
            0 => {}
            _ if moved => event.prevent_default(),
            _ if viewport.zoom_in_to_aim(by_touch, Spot::of(&event)) => event.prevent_default(),
            _ => follow(&event, &viewport.canvas, sweep),
        });
    };
    let wheel = move |event: WheelEvent| {
        // A trackpad's pinch arrives as a wheel with Ctrl.
        if event.ctrl_key() || event.meta_key() {
            event.prevent_default();
            with_viewport(&|viewport| {
                viewport.zoom(1.0 - event.delta_y().clamp(-25.0, 25.0) / 100.0, Spot::of(&event))
            });
        }
    };
    let pinch = move |event: TouchEvent| {
        let Some((gap, middle)) = Spot::between_fingers(&event) else { return };
        event.prevent_default();
        if let Some(before) = gesture.get_value().finger_gap {
            with_viewport(&|viewport| viewport.zoom(gap / before, middle));
        }
        gesture.update_value(|gesture| gesture.finger_gap = Some(gap));
    };
    let describe = move |event: &web_sys::Event| {
        readout.set(dom::target::<Element>(event, ".seat").and_then(|seat| seat.get_attribute("aria-label")));
    };

    view! {
        <div class="map" class:sweep=sweep>
            <div class="map-tools needs-script">
                <p class="map-readout" aria-hidden="true" data-hint=hint>
                    {move || readout.get()}
                </p>
                <button type="button" aria-label=zoom_in on:click=move |_| zoom(1.5)>
                    "+"
                </button>
                <button type="button" aria-label=zoom_out on:click=move |_| zoom(1.0 / 1.5)>
                    "−"
                </button>
                <button type="button" on:click=move |_| zoom(0.0)>
                    {fit}
                </button>
            </div>
            <div
                class="map-viewport"
                node_ref=element
                on:pointerdown=press
                on:pointermove=drag
                on:pointerup=lift
                on:click=click
                on:wheel=wheel
                on:touchmove=pinch
                on:dragstart=|event| event.prevent_default()
                on:mouseover=move |event| describe(&event)
                on:focusin=move |event| {
                    describe(&event);
                    keys::move_tab_stop(&event);
                }
                on:keydown=move |event| keys::press(&event, sweep)
            >
                {children()}
            </div>
            <div class="map-marquee" node_ref=marquee hidden></div>
        </div>
    }
}

/// A click on the backdrop: a section opens, and for staff a row label selects its row.
fn follow(event: &MouseEvent, canvas: &Element, sweep: bool) {
    let named = |attribute: &str| dom::target::<Element>(event, &format!("[{attribute}]"))?.get_attribute(attribute);
    if let Some(section) = named("data-section")
        && let Some(form) = dom::closest::<Element>(canvas, "form")
        && let Some(button) = dom::first::<HtmlElement>(&form, &format!("button.zone[value='{section}']"))
    {
        button.click();
    } else if let Some(id) = named("data-first").filter(|_| sweep)
        && let Some(seat) = dom::first::<Element>(canvas, &format!("#{id}"))
    {
        sweep::toggle_row(&seat);
    }
}
