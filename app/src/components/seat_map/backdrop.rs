//! The SVG under the seats: the stage and other shapes, zone names and row labels.

use html_escape::encode_text as escaped;
use ticketing::halls::{Outline, Point, Seat, Shape};

use super::sections::Rows;

pub(super) fn shapes(shapes: &[Shape], pitch: f64) -> String {
    shapes.iter().map(|shape| draw(shape, pitch)).collect()
}

fn draw(shape: &Shape, pitch: f64) -> String {
    let outline = match &shape.outline {
        Some(Outline::Rectangle { size }) => {
            format!(r#"<rect width="{}" height="{}" rx="{:.2}"/>"#, size.x, size.y, pitch / 3.0)
        }
        Some(Outline::Ellipse { radius }) => {
            format!(r#"<ellipse rx="{}" ry="{}"/>"#, radius.x, radius.y)
        }
        Some(Outline::Polygon { points }) => {
            format!(r#"<polygon points="{}"/>"#, point_list(points.iter().copied()))
        }
        None => String::new(),
    };
    let caption = shape.caption.as_ref().map(|caption| text("caption", caption.at, caption.size, &caption.text));
    format!(
        r#"<g class="{}" transform="translate({} {}) rotate({})">{outline}{}</g>"#,
        if shape.filled { "solid" } else { "hollow" },
        shape.at.x,
        shape.at.y,
        shape.rotation,
        caption.unwrap_or_default(),
    )
}

pub(super) fn labels(seats: &[Seat], rows: &Rows, shapes: &[Shape], pitch: f64) -> String {
    let mut svg = String::new();
    for row in rows {
        let at = |index: usize| seats[row[index]].at;
        let (last, step_in) = (row.len() - 1, usize::from(row.len() > 1));
        let label: String = [beyond(at(0), at(step_in), -pitch), beyond(at(last), at(last - step_in), pitch)]
            .map(|end| text("row", end, pitch * 0.48, &seats[row[0]].place.row))
            .concat();
        svg += &format!(r#"<g data-first="s{}">{label}</g>"#, row[0]);
    }

    let zones: Vec<_> = rows.chunk_by(|a, b| seats[a[0]].place.zone == seats[b[0]].place.zone).collect();
    for zone in zones.iter().filter(|_| zones.len() > 1) {
        let name = &seats[zone[0][0]].place.zone;
        let mut captions = shapes.iter().filter_map(|shape| shape.caption.as_ref());
        let middles = zone.iter().map(|row| {
            let (left, right) = (seats[row[0]].at, seats[row[row.len() - 1]].at);
            Point { x: left.x.midpoint(right.x), y: seats[row[row.len() / 2]].at.y }
        });
        if let Some(front) = middles.min_by(|a, b| a.y.total_cmp(&b.y))
            && !captions.any(|caption| caption.text.to_lowercase() == name.to_lowercase())
        {
            svg += &text("caption", front + Point { x: 0.0, y: -0.95 * pitch }, pitch * 0.5, name);
        }
    }
    svg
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

pub(super) fn text(class: &str, at: Point, size: f64, words: &str) -> String {
    format!(r#"<text class="{class}" x="{:.2}" y="{:.2}" font-size="{size:.2}">{}</text>"#, at.x, at.y, escaped(words))
}

pub(super) fn point_list(points: impl Iterator<Item = Point>) -> String {
    points.map(|point| format!("{:.2},{:.2} ", point.x, point.y)).collect()
}
