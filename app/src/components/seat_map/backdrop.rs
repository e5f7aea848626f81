//! The SVG under the seats: the stage and other shapes, zone names and row labels.

use leptos::prelude::*;
use ticketing::halls::{Outline, Point, Seat, Shape, caption_label};

use super::sections::Rows;
use crate::request::say;

#[component]
pub(super) fn Shapes<'a>(shapes: &'a [Shape], pitch: f64) -> AnyView {
    shapes.iter().map(|shape| view! { <Figure shape pitch /> }).collect_view().into_any()
}

#[component]
fn Figure<'a>(shape: &'a Shape, pitch: f64) -> AnyView {
    let outline = shape.outline.as_ref().map(|outline| match outline {
        Outline::Rectangle { size } => view! { <rect width=size.x height=size.y rx=rounded(pitch / 3.0) /> }.into_any(),
        Outline::Ellipse { radius } => view! { <ellipse rx=radius.x ry=radius.y /> }.into_any(),
        Outline::Polygon { points } => view! { <polygon points=point_list(points.iter().copied()) /> }.into_any(),
    });
    let caption = (shape.caption.as_ref())
        .map(|it| view! { <Text class="caption" at=it.at size=it.size words=say(caption_label(it)) /> });
    let class = if shape.filled { "solid" } else { "hollow" };
    let transform = format!("translate({} {}) rotate({})", shape.at.x, shape.at.y, shape.rotation);
    view! {
        <g class=class transform=transform>
            {outline}
            {caption}
        </g>
    }
    .into_any()
}

/// Each row's name at both its ends, and each zone's in front of it unless a shape already names it.
#[component]
pub(super) fn Labels<'a>(seats: &'a [Seat], rows: &'a Rows, shapes: &'a [Shape], pitch: f64) -> AnyView {
    let row_labels = rows.iter().map(|row| {
        let at = |index: usize| seats[row[index]].at;
        let (last, step_in) = (row.len() - 1, usize::from(row.len() > 1));
        let (name, size) = (&seats[row[0]].place.row, pitch * 0.48);
        let ends = [beyond(at(0), at(step_in), -pitch), beyond(at(last), at(last - step_in), pitch)];
        let ends = ends.map(|at| view! { <Text class="row" at size words=name.clone() /> });
        view! { <g data-first=format!("s{}", row[0])>{ends}</g> }
    });

    let zones: Vec<_> = rows.chunk_by(|a, b| seats[a[0]].place.zone == seats[b[0]].place.zone).collect();
    let zone_labels = zones.iter().filter(|_| zones.len() > 1).filter_map(|zone| {
        let name = &seats[zone[0][0]].place.zone;
        let mut captions = shapes.iter().filter_map(|shape| shape.caption.as_ref());
        let middles = zone.iter().map(|row| {
            let (left, right) = (seats[row[0]].at, seats[row[row.len() - 1]].at);
            Point { x: left.x.midpoint(right.x), y: seats[row[row.len() / 2]].at.y }
        });
        let at = middles.min_by(|a, b| a.y.total_cmp(&b.y))? + Point { x: 0.0, y: -0.95 * pitch };
        let is_named = captions.any(|caption| caption.text.to_lowercase() == name.to_lowercase());
        (!is_named).then(|| view! { <Text class="caption" at size=pitch * 0.5 words=name.clone() /> })
    });
    (row_labels.collect_view(), zone_labels.collect_view()).into_any()
}

/// One step on from a row's `end`, away from its `neighbour`. A lone seat steps along x.
fn beyond(end: Point, neighbour: Point, step: f64) -> Point {
    let distance = end.distance(neighbour);
    if distance == 0.0 {
        return end + Point { x: step, y: 0.0 };
    }
    let scale = step.abs() / distance;
    end + Point { x: (end.x - neighbour.x) * scale, y: (end.y - neighbour.y) * scale }
}

#[component]
pub(super) fn Text(class: &'static str, at: Point, size: f64, words: String) -> impl IntoView {
    view! {
        <text class=class x=rounded(at.x) y=rounded(at.y) font-size=rounded(size)>
            {words}
        </text>
    }
}

pub(super) fn rounded(length: f64) -> String {
    format!("{length:.2}")
}

pub(super) fn point_list(points: impl Iterator<Item = Point>) -> String {
    points.map(|point| format!("{:.2},{:.2} ", point.x, point.y)).collect()
}
