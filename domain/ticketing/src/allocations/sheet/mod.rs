//! An allocation as a sheet: the list that goes to the seller, and whatever list comes back.

pub(crate) mod cells;
mod index;
mod read;

use base::{Result, messages::Language, msg, sheets, sheets::Cell};
pub use read::{Lists, read};

use super::Handover;

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Csv,
    Xlsx,
}

/// The seats that the seller has, with a column in which to mark returns. Once it is settled, all of them, marked.
pub fn write(handover: &Handover, format: Format, language: Language) -> Result<Vec<u8>> {
    let Handover { allocation, performance, seats } = handover;
    let date = performance.starts_at.format("%F %R");
    let lines = seats.iter().filter(|seat| allocation.is_settled || !seat.is_returned).map(|seat| {
        [
            Cell::Text(&date),
            Cell::Text(&seat.place.zone),
            Cell::Text(&seat.place.row),
            Cell::Text(&seat.place.number),
            Cell::Text(&seat.category),
            Cell::Money(performance.currency.amount(seat.price)),
            Cell::Text(if seat.is_returned { "1" } else { "" }),
        ]
    });
    let header = ["date", "zone", "row", "number", "category", "price", "returned"];
    let header = header.map(|column| language.say(msg!("allocation-column", column)));
    match format {
        Format::Csv => sheets::write_csv(header, lines),
        Format::Xlsx => sheets::write_xlsx(header, lines),
    }
}
