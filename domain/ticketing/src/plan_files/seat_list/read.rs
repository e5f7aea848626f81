//! From a sheet to a plan. An error names the line and the cause.

use std::collections::HashMap;

use base::{
    Error, Result,
    messages::{Language, Value, some_of},
    msg, sheets,
    sheets::{Column, Line, Table, Wanted},
    text,
};

use super::{
    arrange,
    columns::{AREA, BLOCK, FLOOR, ROW, SEAT, SECTION, ZONE},
    label::label,
    zone::Zones,
};
use crate::{
    halls::{Category, MAX_SEATS, Mark, Place, Plan, Point, Seat, plan, plan::faulty},
    plan_files::Imported,
};

/// What marks a line without a row as a place in an unreserved area.
const UNRESERVED: [&str; 3] = ["unreserved", "自由席", "自由"];

/// The first five together name the zone.
const WANTED: Wanted<12> = Wanted {
    columns: [
        FLOOR,
        ZONE,
        AREA,
        SECTION,
        BLOCK,
        ROW,
        SEAT,
        Column::optional(&[
            "category",
            "seat category",
            "price category",
            "class",
            "tier",
            "席種",
            "カテゴリ",
            "カテゴリー",
            "種別",
            "区分",
            "等級",
            "ランク",
        ]),
        Column::optional(&["x", "pos x", "x position", "x座標"]),
        Column::optional(&["y", "pos y", "y position", "y座標"]),
        Column::optional(&["mark", "accessibility", "属性"]),
        Column::optional(&["color", "colour", "色"]),
    ],
    max_cell: 200,
    max_lines: MAX_SEATS,
    has_dates: false,
    too_many: |most| plan::over_limit(most, "seats"),
};

pub fn read_csv(text: &str, language: Language) -> Result<Imported> {
    from_table(sheets::read_csv(text, &WANTED)?, language)
}

pub fn read_xlsx(file: &[u8], language: Language) -> Result<Imported> {
    from_table(sheets::read_xlsx(file, &WANTED)?, language)
}

fn from_table(table: Table<12>, language: Language) -> Result<Imported> {
    let [zone_headings @ .., _, _, category_heading, _, _, _, _] = &table.headings;
    let [unnamed_zone, unnamed_category] =
        [msg!("unnamed-zone"), msg!("unnamed-category")].map(|name| language.say(name));
    let (mut zones, has_category) = (Zones::new(zone_headings, unnamed_zone.clone()), category_heading.is_some());
    let columns = some_of(&table.ignored);
    let placed = table.lines.iter().any(|Line { cells: [.., x, y, _, _], .. }| !x.is_empty() || !y.is_empty());
    let (mut seats, mut colors, mut first_lines) = (Vec::new(), Vec::new(), HashMap::new());

    for Line { number: line, cells: [zone @ .., row, number, category, x, y, mark, color], .. } in table.lines {
        let read = || {
            let is_unreserved = row.is_empty() && UNRESERVED.contains(&text::search_key(&mark).as_str());
            let mut seat = Seat {
                place: Place::new(
                    zones.name(zone)?,
                    plan::row_in_file(label("row", row)?, is_unreserved),
                    label("seat", number)?,
                ),
                category: if has_category { label("category", category)? } else { unnamed_category.clone() },
                mark: if is_unreserved { None } else { read_mark(&label("mark", mark)?)? },
                at: if placed { Point { x: coordinate("x", &x)?, y: coordinate("y", &y)? } } else { Point::default() },
            };
            plan::tidy(&mut seat)?;
            match first_lines.insert(seat.place.clone(), line).map(|first| first.to_string()) {
                Some(first) if columns.is_empty() => Err(faulty(msg!("seat-repeated", place = seat.place, first))),
                Some(first) => Err(faulty(msg!("seat-repeated-columns-unread", place = seat.place, first, columns))),
                None => Ok(seat),
            }
        };
        let seat = { read }().map_err(|cause: Error| faulty(sheets::on_line(line, cause.message())))?;
        if !color.is_empty() {
            colors.push(Category { name: seat.category.clone(), color });
        }
        seats.push(seat);
    }

    let has_marks = seats.iter().any(|seat| seat.mark.is_some());
    let notes = [
        (zones.columns() == 0).then(|| msg!("no-zone-column", zone = unnamed_zone)),
        (!has_category).then(|| msg!("no-category-column", category = unnamed_category)),
        (!columns.is_empty())
            .then(|| if has_marks { msg!("columns-unread", columns) } else { msg!("marks-perhaps-unread", columns) }),
    ];
    let plan = Plan::new(seats, &colors, Vec::new())?;
    let plan = arrange::add_stage(if placed { plan } else { arrange::in_straight_rows(plan) }, language);
    Ok(Imported { plan, warnings: notes.into_iter().flatten().map(Value::Message).collect() })
}

fn coordinate(axis: &str, cell: &str) -> Result<f64> {
    if cell == sheets::DATE {
        return Err(faulty(msg!("cell-became-a-date", field = axis)));
    }
    let figure = text::narrow(cell).replace('−', "-");
    if figure.is_empty() {
        return Err(faulty(msg!("coordinate-missing", axis)));
    }
    if figure.split_once(',').is_some_and(|(_, after)| after.len() == 3) {
        return Err(faulty(msg!("coordinate-ambiguous", axis, cell)));
    }
    let number = figure.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| faulty(msg!("coordinate-not-a-number", axis, cell)))
}

fn read_mark(cell: &str) -> Result<Option<Mark>> {
    Ok(Some(match text::search_key(cell).as_str() {
        "" => return Ok(None),
        "wheelchair" | "wheelchairplace" | "車椅子" | "車いす" | "車椅子席" | "車いす席" => {
            Mark::Wheelchair
        }
        "companion" | "companionseat" | "同伴" | "同伴席" | "同伴者" | "同伴者席" | "介助" | "介助席" => {
            Mark::Companion
        }
        "restrictedview" | "restricted" | "見切れ" | "見切れ席" => Mark::RestrictedView,
        _ => {
            return Err(faulty(msg!("mark-unknown", cell)));
        }
    }))
}
