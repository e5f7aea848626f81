//! A plan as one still picture, which can be put into a page that is already showing.

use leptos::prelude::*;
use ticketing::halls::{Plan, Point, geometry, palette};

use super::{
    areas::DrawnArea,
    backdrop::{Labels, Shapes, rounded},
    frame::{Frame, Framed},
    overview, sections,
};

pub fn sketch(plan: &Plan) -> String {
    let (seats, shapes, pitch) = (plan.seats(), plan.shapes(), geometry::pitch(plan.seats()));
    let sections = sections::split(seats);
    let [(_, rows)] = sections.as_slice() else {
        return overview::draw(plan, &sections, pitch).svg.html().to_string();
    };

    let dots = plan.categories().iter().zip(palette::swatches(plan)).flat_map(|(category, (fill, ink))| {
        let seats = seats.iter().filter(|seat| seat.category == category.name && !seat.place.is_unreserved());
        seats.map(move |seat| view! { <Dot at=seat.at number=seat.place.number.clone() pitch fill=fill.clone() ink /> })
    });
    let picture = view! {
        <Shapes shapes pitch />
        <Labels seats rows shapes pitch />
        {DrawnArea::all(plan, pitch).iter().map(DrawnArea::shape).collect_view()}
        {dots.collect_view()}
    };
    let frame = Frame::around(seats.iter().map(|seat| seat.at), shapes, pitch);
    view! { <Framed frame>{picture}</Framed> }.to_html()
}

#[component]
fn Dot(at: Point, number: String, pitch: f64, fill: String, ink: &'static str) -> impl IntoView {
    view! {
        <g transform=format!("translate({} {})", at.x, at.y)>
            <circle r=rounded(pitch * 0.43) fill=fill />
            <text font-size=rounded(pitch * 0.42) fill=ink>
                {number}
            </text>
        </g>
    }
}
