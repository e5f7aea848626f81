//! A plan as one still picture, which can be put into a page that is already showing.

use html_escape::encode_text as escaped;
use ticketing::halls::{Plan, geometry};

use super::{backdrop, frame::Frame, overview, palette, sections};

pub fn sketch(plan: &Plan) -> String {
    let (seats, pitch) = (plan.seats(), geometry::pitch(plan.seats()));
    let sections = sections::split(seats);
    let [(_, rows)] = sections.as_slice() else {
        return overview::draw(plan, &sections, pitch).svg;
    };

    let mut svg = backdrop::shapes(plan.shapes(), pitch) + &backdrop::labels(seats, rows, plan.shapes(), pitch);
    for (category, (fill, ink)) in plan.categories().iter().zip(palette::swatches(plan)) {
        for seat in seats.iter().filter(|seat| seat.category == category.name) {
            svg += &format!(
                r#"<g transform="translate({} {})"><circle r="{:.1}" fill="{}"/><text font-size="{:.1}" fill="{}">{}</text></g>"#,
                seat.at.x,
                seat.at.y,
                pitch * 0.43,
                fill,
                pitch * 0.42,
                ink,
                escaped(&seat.place.number),
            );
        }
    }
    Frame::around(seats.iter().map(|seat| seat.at), plan.shapes(), pitch).svg(&svg)
}
