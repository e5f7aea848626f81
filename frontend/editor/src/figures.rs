//! The draft as SVG, in the look of the seat map.

use drafting::{Draft, Editor, Outline, Piece, Point, SEAT_PITCH, Seat, Shape};
use leptos::prelude::*;

/// The pieces that are selected, or those that are not.
pub fn layer(editor: &Editor, is_selected: bool) -> impl IntoView + use<> {
    let (draft, mut under, mut seats) = (editor.draft(), Vec::new(), Vec::new());
    for piece in draft.pieces().filter(|piece| editor.selection().contains(piece) == is_selected) {
        match piece {
            Piece::Seat(index) => seats.push(seat(editor, &draft.seats[index])),
            Piece::Area(index) => under.push(area(draft, index)),
            Piece::Shape(index) => under.push(shape(&draft.shapes[index], draft.pitch)),
        }
    }
    (under, seats)
}

fn seat(editor: &Editor, seat: &Seat) -> impl IntoView + use<> {
    let (draft, Point { x, y }) = (editor.draft(), seat.at);
    let (outline, sign) = match seat.mark.as_deref() {
        Some("wheelchair") => ("M-12-12h24v24h-24z", "♿︎"),
        Some("companion") => ("M-12-12h24v24h-24z", "+1"),
        Some(_) => ("M-12-12h13l11 11v13h-24z", seat.number.as_str()),
        None => ("M-6-12h12q6 0 6 6v7q0 11-11 11h-2q-11 0-11-11v-7q0-6 6-6", seat.number.as_str()),
    };
    let (sign, color) = (sign.to_owned(), draft.color_of(&seat.category).to_owned());
    let transform = format!("translate({x:.2} {y:.2}) scale({:.4})", draft.pitch / SEAT_PITCH);
    let name = format!("{} {} {}", seat.zone, seat.row, seat.number);
    let dot = editor.is_sold(seat).then(|| view! { <circle cx="10" cy="-10" r="5" /> });
    view! {
        <g class="chair" data-seat=name transform=transform style=("--seat", color)>
            <path d=outline />
            <text>{sign}</text>
            {dot}
        </g>
    }
}

fn area(draft: &Draft, index: usize) -> AnyView {
    let (area, margin) = (&draft.areas[index], Point { x: 0.5, y: 0.5 } * draft.pitch);
    let (corner, size) = (area.at - margin, area.size + margin * 2.0);
    let (color, radius) = (draft.color_of(&area.category).to_owned(), margin.x);
    let name = text("name", area.at + area.size * 0.5, 0.6 * draft.pitch, &area.name);
    view! {
        <g class="floor" style=("--seat", color)>
            <rect x=corner.x y=corner.y width=size.x height=size.y rx=radius />
            {name}
        </g>
    }
    .into_any()
}

fn shape(shape: &Shape, pitch: f64) -> AnyView {
    let outline = shape.outline.clone().map(|outline| match outline {
        Outline::Rectangle { size } => view! { <rect width=size.x height=size.y rx={pitch / 3.0} /> }.into_any(),
        Outline::Ellipse { radius } => view! { <ellipse rx=radius.x ry=radius.y /> }.into_any(),
        Outline::Polygon { points } => {
            let points: String = points.iter().map(|Point { x, y }| format!("{x:.2},{y:.2} ")).collect();
            view! { <polygon points=points /> }.into_any()
        }
    });
    let caption = shape.caption.as_ref().map(|caption| text("caption", caption.at, caption.size, &caption.text));
    let class = if shape.filled { "solid" } else { "hollow" };
    let transform = format!("translate({} {}) rotate({})", shape.at.x, shape.at.y, shape.rotation);
    view! { <g class=class transform=transform>{outline}{caption}</g> }.into_any()
}

/// Each row's at both its ends, and each zone's name in front of it.
pub fn labels(draft: &Draft) -> impl IntoView + use<> {
    let (mut labels, mut zones) = (Vec::new(), Vec::new());
    for row in draft.rows(draft.pieces()) {
        let (seat, last) = (|index: usize| &draft.seats[row[index]], row.len() - 1);
        for (end, neighbour, x) in [(0, last.min(1), -1.0), (last, last.saturating_sub(1), 1.0)] {
            let outwards = seat(neighbour).at.towards(seat(end).at).unwrap_or(Point { x, y: 0.0 });
            labels.push(text("row", seat(end).at + outwards * draft.pitch, 0.48 * draft.pitch, &seat(end).row));
        }
        if !zones.contains(&seat(0).zone) {
            zones.push(seat(0).zone.clone());
            let at = Point { x: seat(0).at.midpoint(seat(last).at).x, y: seat(last / 2).at.y - draft.pitch };
            labels.push(text("caption", at, 0.5 * draft.pitch, &seat(0).zone));
        }
    }
    labels
}

pub fn rectangle(class: &'static str, (low, high): (Point, Point)) -> AnyView {
    let size = high - low;
    view! { <rect class=class x=low.x y=low.y width=size.x height=size.y /> }.into_any()
}

fn text(class: &'static str, at: Point, size: f64, words: &str) -> impl IntoView + use<> {
    let words = words.to_owned();
    view! { <text class=class x=at.x y=at.y font-size=size>{words}</text> }
}
