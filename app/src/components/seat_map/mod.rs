//! The one seat map, for customers and staff. Seats are real form controls, so it works without
//! JavaScript. Its components are rendered once for a plan, and each page picks the look that it wants of each seat.

mod areas;
mod backdrop;
mod chart;
mod drawing;
mod frame;
mod legend;
pub(super) mod names;
mod overview;
mod rendered;
mod seat;
mod sections;
mod sketch;

pub use areas::places_left;
pub use chart::Chart;
use chart::{Showing, Tally};
pub use drawing::Drawing;
pub use legend::Legend;
use leptos::{nonce::use_nonce, prelude::*};
pub use seat::{Control, Look};
pub use sketch::sketch;

use crate::{
    islands::{MapControls, MapWords},
    request::t,
};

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
        Showing::OnlyAreas => return view! { <style nonce=use_nonce() inner_html=chart.style></style> }.into_any(),
        Showing::Hall => (None, None),
        Showing::Section(name) => {
            let back = go("all".to_owned(), "button", t!("map-all-zones").into_any());
            (Some(view! { <div class="map-section">{back}<h2>{name}</h2></div> }), None)
        }
        Showing::Overview(sections) => {
            let buttons = sections.into_iter().enumerate().map(|(index, Tally { section, seats, tickable })| {
                let count = match tickable {
                    Some(count) => t!("map-seats-to-choose", count),
                    None => t!("count-seats", count = seats),
                };
                let label = view! {
                    <b>{index + 1}</b>
                    <span>{section}<small>{count}</small></span>
                };
                go(index.to_string(), "zone", label.into_any())
            });
            (None, Some(view! { <div class="zones">{buttons.collect_view()}</div> }))
        }
    };
    let canvas = chart.canvas;
    let words = MapWords {
        zoom_in: t!("map-zoom-in"),
        zoom_out: t!("map-zoom-out"),
        fit: t!("map-fit"),
        pinch: t!("map-pinch"),
    };
    view! {
        <style nonce=use_nonce() inner_html=chart.style></style>
        {above}
        <a class="skip" href="#after-map">
            {t!("map-skip-seats")}
        </a>
        <MapControls sweep words>
            <div class="map-canvas" role="group" aria-label=t!("map-label")>
                {canvas}
            </div>
        </MapControls>
        <div hidden inner_html=chart.elsewhere.html()></div>
        {below}
        <div id="after-map"></div>
    }
    .into_any()
}
