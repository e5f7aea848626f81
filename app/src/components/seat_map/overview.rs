//! A large hall opens on its sections, each a numbered shape.

use leptos::prelude::*;
use ticketing::halls::Plan;

use super::{
    areas::DrawnArea,
    backdrop::{Shapes, Text, point_list, rounded},
    frame::Sheet,
    frame::{Frame, Framed},
    rendered::Rendered,
    sections::Rows,
};

pub(super) fn draw(plan: &Plan, sections: &[(String, Rows)], pitch: f64) -> Sheet {
    let everything = || plan.seats().iter().map(|seat| seat.at);
    // Scaled as if the hall were 24 seats wide, so that the whole of it fits a phone.
    let unit = Frame::around(everything(), plan.shapes(), pitch).width() / 24.0;
    let frame = Frame::around(everything(), plan.shapes(), unit / 3.0);

    let areas = sections.iter().enumerate().map(|(index, (_, rows))| view! { <Area plan index rows pitch unit /> });
    let picture = view! {
        <Shapes shapes=plan.shapes() pitch />
        {DrawnArea::all(plan, pitch).iter().map(DrawnArea::shape).collect_view()}
        {areas.collect_view()}
    };
    Sheet {
        style: frame.style() + ".map{--least:0px;--most:10px}",
        svg: Rendered::of(view! { <Framed frame>{picture}</Framed> }),
        frame,
    }
}

#[component]
fn Area<'a>(plan: &'a Plan, index: usize, rows: &'a Rows, pitch: f64, unit: f64) -> AnyView {
    let (Some(front), Some(back)) = (rows.first(), rows.last()) else { return ().into_any() };
    let right = rows.iter().filter_map(|row| row.last());
    let left = rows.iter().rev().filter_map(|row| row.first());
    let outline = front.iter().chain(right).chain(back.iter().rev()).chain(left);
    let points = point_list(outline.map(|&position| plan.seats()[position].at));

    let middle_row = &rows[rows.len() / 2];
    let middle = &plan.seats()[middle_row[middle_row.len() / 2]];
    let category = plan.categories().iter().position(|category| category.name == middle.category).unwrap_or(0);
    view! {
        <g class=format!("section c{category}") data-section=index>
            <polygon points=points stroke-width=rounded(pitch * 0.4) />
            <Text class="number" at=middle.at size=unit words=(index + 1).to_string() />
        </g>
    }
    .into_any()
}
