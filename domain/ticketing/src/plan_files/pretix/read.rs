//! From a pretix file to a plan.

use std::collections::BTreeSet;

use base::{
    Result,
    messages::{Language, Message, Value, some_of},
    msg, text,
};

use super::{
    format::{Area, File},
    write::{UNRESERVED, corners},
};
use crate::{
    halls::{
        Caption, Category, MAX_SEATS, Outline, Place, Plan, Point, Seat, Shape,
        plan::{at_most, faulty, row_in_file, tidy_or_name},
    },
    plan_files::Imported,
};

pub fn read(json: &str) -> Result<Plan> {
    Ok(import(json, Language::english())?.plan)
}

pub fn import(json: &str, language: Language) -> Result<Imported> {
    let file = parse(json.trim_start_matches('\u{feff}'))?;
    let warnings = Vec::from_iter(unused_labels(&file).map(Value::Message));
    let rows = file.zones.iter().flat_map(|zone| &zone.rows);
    at_most(rows.map(|row| row.seats.len()).sum(), MAX_SEATS, "seats")?;

    let (mut seats, mut shapes) = (Vec::new(), Vec::new());
    let (only_zone, unnamed_category) = (file.zones.len() == 1, language.say(msg!("unnamed-category")));
    for (index, zone) in file.zones.into_iter().enumerate() {
        let zone_name = match zone.name.trim() {
            "" if only_zone => language.say(msg!("unnamed-zone")),
            "" => language.say(msg!("numbered-zone", number = (index + 1).to_string())),
            name => name.to_owned(),
        };
        shapes.extend(zone.areas.into_iter().filter_map(|area| shape(area, zone.position)));
        for row in zone.rows {
            let row_number = row_in_file(row.row_number, row.row_label == UNRESERVED);
            for seat in row.seats {
                let mut seat = Seat {
                    mark: seat.marked(),
                    place: Place::new(zone_name.clone(), row_number.clone(), seat.seat_number),
                    category: if seat.category.is_empty() { unnamed_category.clone() } else { seat.category },
                    at: zone.position + row.position + seat.position,
                };
                // Now, or an overlong name would first be copied to every seat.
                tidy_or_name(&mut seat)?;
                seats.push(seat);
            }
        }
    }
    let listed = file.categories.into_iter().map(|listed| Category { name: listed.name, color: listed.color });
    Ok(Imported { plan: Plan::new(seats, &listed.collect::<Vec<_>>(), shapes)?, warnings })
}

/// A label cannot go into a name: tickets would say "Row Box 1", and a hall that has the plan would get other seats.
fn unused_labels(file: &File) -> Option<Message> {
    let rows = file.zones.iter().flat_map(|zone| &zone.rows);
    let labels = rows.flat_map(|row| [(&row.row_label, "row %s"), (&row.seat_label, "seat %s")]);
    let unusual =
        labels.filter(|(label, ours)| !["", "%s", UNRESERVED, *ours].contains(&label.to_lowercase().as_str()));
    let unusual: BTreeSet<_> = unusual.map(|(label, _)| format!("{:.40}", text::one_line(label))).collect();
    let labels = some_of(unusual.iter().map(|text| msg!("quoted", text)));
    (!labels.is_empty()).then(|| msg!("pretix-labels-unread", labels))
}

fn parse(json: &str) -> Result<File> {
    if json.trim().is_empty() {
        return Err(faulty(msg!("file-empty")));
    }
    // Memory goes by the number of values, not by the file's size. A seat has fewer than twenty.
    at_most(json.bytes().filter(|&byte| byte == b',').count() / 20, MAX_SEATS, "seats")?;
    let mut input = serde_json::Deserializer::from_str(json);
    let unreadable =
        |cause: &dyn std::fmt::Display| faulty(msg!("file-not-pretix", cause = format!("{:.300}", cause.to_string())));
    let file = serde_path_to_error::deserialize(&mut input).map_err(|cause| unreadable(&cause))?;
    input.end().map_err(|cause| unreadable(&cause))?;
    Ok(file)
}

/// None for an area that would draw nothing.
fn shape(area: Area, origin: Point) -> Option<Shape> {
    let outline = match area.shape.as_str() {
        "rectangle" => area.rectangle.map(|size| Outline::Rectangle { size: Point { x: size.width, y: size.height } }),
        "circle" => area.circle.map(|round| Outline::Ellipse { radius: Point { x: round.radius, y: round.radius } }),
        "ellipse" => area.ellipse.map(|round| Outline::Ellipse { radius: round.radius }),
        "polygon" => area.polygon.map(|polygon| match polygon.points[..] {
            [_, _, size, _] if polygon.points == corners(size) => Outline::Rectangle { size },
            _ => Outline::Polygon { points: polygon.points },
        }),
        _ => None,
    };
    let caption = (area.text.filter(|text| !text.text.trim().is_empty())).map(|text| Caption {
        text: text.text,
        at: text.position,
        size: text.size.unwrap_or(16.0),
    });
    (outline.is_some() || caption.is_some()).then(|| Shape {
        at: origin + area.position,
        rotation: area.rotation,
        filled: !matches!(area.color.as_str(), "transparent" | "none"),
        outline,
        caption,
    })
}
