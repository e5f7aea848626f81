//! A plan as a sheet, with one line for each seat.

mod arrange;
pub(crate) mod columns;
mod label;
mod read;
mod zone;

use base::{Result, messages::Language, msg, sheets, sheets::Cell};
pub(crate) use label::label;
pub(super) use read::{read_csv, read_xlsx};
pub(crate) use zone::Zones;

use crate::halls::Plan;

/// Holds all of a plan but its shapes.
pub fn write(plan: &Plan, language: Language) -> Result<Vec<u8>> {
    let lines = plan.seats().iter().map(|seat| {
        let category = plan.categories().iter().find(|category| category.name == seat.category);
        let mark = seat.mark.map(|mark| msg!("seat-list-mark", mark = mark.code()));
        [
            Cell::Text(&seat.place.zone),
            Cell::Text(&seat.place.row),
            Cell::Text(&seat.place.number),
            Cell::Text(&seat.category),
            Cell::Figure(seat.at.x.to_string()),
            Cell::Figure(seat.at.y.to_string()),
            Cell::Figure(language.say(mark.or(seat.place.is_unreserved().then(|| msg!("seat-list-unreserved"))))),
            Cell::Text(category.map_or("", |category| &category.color)),
        ]
    });
    let header = ["zone", "row", "seat", "category", "x", "y", "mark", "color"];
    sheets::write_csv(header.map(|column| language.say(msg!("seat-list-heading", column))), lines)
}
