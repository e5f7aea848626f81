//! A large hall opens on its sections, each a numbered shape.

use ticketing::halls::Plan;

use super::{backdrop, drawing::Sheet, frame::Frame, sections::Rows};

pub(super) fn draw(plan: &Plan, sections: &[(String, Rows)], pitch: f64) -> Sheet {
    let seats = plan.seats();
    let everything = || seats.iter().map(|seat| seat.at);
    // Scaled as if the hall were 24 seats wide, so that the whole of it fits a phone.
    let unit = Frame::around(everything(), plan.shapes(), pitch).width() / 24.0;
    let frame = Frame::around(everything(), plan.shapes(), unit / 3.0);

    let mut svg = backdrop::shapes(plan.shapes(), pitch);
    for (index, (_, rows)) in sections.iter().enumerate() {
        let (Some(front), Some(back)) = (rows.first(), rows.last()) else { continue };
        let right = rows.iter().filter_map(|row| row.last());
        let left = rows.iter().rev().filter_map(|row| row.first());
        let outline = front.iter().chain(right).chain(back.iter().rev()).chain(left);

        let middle_row = &rows[rows.len() / 2];
        let middle = &seats[middle_row[middle_row.len() / 2]];
        let category = plan.categories().iter().position(|category| category.name == middle.category);
        svg += &format!(
            r#"<g class="section c{}" data-section="{index}"><polygon points="{}" stroke-width="{:.2}"/>{}</g>"#,
            category.unwrap_or(0),
            backdrop::point_list(outline.map(|&position| seats[position].at)),
            pitch * 0.4,
            backdrop::text("number", middle.at, unit, &(index + 1).to_string()),
        );
    }
    Sheet { style: frame.style() + ".map{--least:0px;--most:10px}", svg: frame.svg(&svg) }
}
