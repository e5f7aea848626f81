//! A plan as a sheet, with one line for each seat.

mod arrange;
mod label;
mod read;
mod zone;

use base::{Result, sheets, sheets::Cell};
pub(super) use read::{read_csv, read_xlsx};

use crate::halls::{Mark, Plan};

/// Holds all of a plan but its shapes.
pub fn write(plan: &Plan) -> Result<Vec<u8>> {
    let lines = plan.seats().iter().map(|seat| {
        let category = plan.categories().iter().find(|category| category.name == seat.category);
        [
            Cell::Text(&seat.place.zone),
            Cell::Text(&seat.place.row),
            Cell::Text(&seat.place.number),
            Cell::Text(&seat.category),
            Cell::Figure(seat.at.x.to_string()),
            Cell::Figure(seat.at.y.to_string()),
            Cell::Text(seat.mark.map_or("", Mark::code)),
            Cell::Text(category.map_or("", |category| &category.color)),
        ]
    });
    sheets::write_csv(["zone", "row", "seat", "category", "x", "y", "mark", "color"], lines)
}
