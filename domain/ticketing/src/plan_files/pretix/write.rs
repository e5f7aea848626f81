//! From a plan to a pretix file, which reads back as the same plan.

use serde_json::json;

use super::format::{Area, Category, Polygon, Round, Row, Seat, Size, Text, Zone};
use crate::halls::{Outline, Plan, Point, Shape, geometry};

/// The format has no unreserved areas, so one is a row with this label and no number.
pub(super) const UNRESERVED: &str = "unreserved";

/// Passes pretix's schema, which wants the size of a shape's words as a whole number.
pub fn write(name: &str, plan: &Plan) -> String {
    file(name, plan, false)
}

/// For reading back here, with nothing rounded.
pub fn write_exactly(plan: &Plan) -> String {
    file("", plan, true)
}

fn file(name: &str, plan: &Plan, exactly: bool) -> String {
    let mut guids = 1_u32..;
    let mut areas: Vec<_> = plan.shapes().iter().map(|shape| area(shape, exactly)).collect();
    let zones = plan.seats().chunk_by(|a, b| a.place.zone == b.place.zone).map(|seats| Zone {
        name: seats[0].place.zone.clone(),
        position: Point::default(),
        areas: std::mem::take(&mut areas),
        rows: (seats.chunk_by(|a, b| a.place.row == b.place.row))
            .map(|row| Row {
                row_number: row[0].place.row.clone(),
                row_label: if row[0].place.is_unreserved() { UNRESERVED.to_owned() } else { String::new() },
                seat_label: String::new(),
                position: Point::default(),
                seats: (row.iter().zip(&mut guids))
                    .map(|(seat, guid)| Seat {
                        seat_guid: Seat::guid(guid, seat.mark),
                        seat_number: seat.place.number.clone(),
                        position: seat.at,
                        category: seat.category.clone(),
                        mark: seat.mark.filter(|_| exactly),
                    })
                    .collect(),
            })
            .collect(),
    });
    let categories = plan
        .categories()
        .iter()
        .map(|category| Category { name: category.name.clone(), color: category.color.clone() });
    let extent = plan.shapes().iter().flat_map(Shape::extent);
    let (_, corner) = geometry::bounds(plan.seats().iter().map(|seat| seat.at).chain(extent));
    let file = json!({
        "name": name,
        "size": { "width": (corner.x + 30.0).ceil() as i64, "height": (corner.y + 30.0).ceil() as i64 },
        "categories": categories.collect::<Vec<_>>(),
        "zones": zones.collect::<Vec<_>>(),
    });
    file.to_string()
}

pub(super) fn corners(size: Point) -> [Point; 4] {
    [Point::default(), Point { y: 0.0, ..size }, size, Point { x: 0.0, ..size }]
}

fn area(shape: &Shape, exactly: bool) -> Area {
    let area = Area {
        shape: "text".to_owned(),
        position: shape.at,
        rotation: shape.rotation,
        color: if shape.filled { "#eeeeee" } else { "transparent" }.to_owned(),
        text: (shape.caption.as_ref()).map(|caption| Text {
            text: caption.text.clone(),
            position: caption.at,
            size: Some(if exactly { caption.size } else { caption.size.round().max(1.0) }),
        }),
        ..Area::default()
    };
    match shape.outline.clone() {
        // The schema wants a rectangle's sides whole too, but not a polygon's.
        Some(Outline::Rectangle { size }) if size.x.fract() != 0.0 || size.y.fract() != 0.0 => {
            Area { shape: "polygon".to_owned(), polygon: Some(Polygon { points: corners(size).into() }), ..area }
        }
        Some(Outline::Rectangle { size }) => {
            Area { shape: "rectangle".to_owned(), rectangle: Some(Size { width: size.x, height: size.y }), ..area }
        }
        Some(Outline::Ellipse { radius }) => {
            Area { shape: "ellipse".to_owned(), ellipse: Some(Round { radius }), ..area }
        }
        Some(Outline::Polygon { points }) => {
            Area { shape: "polygon".to_owned(), polygon: Some(Polygon { points }), ..area }
        }
        None => area,
    }
}
