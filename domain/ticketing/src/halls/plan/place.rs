//! What a seat is called.

use base::{
    messages::{A_FEW, ToValue, Value, and_more, some_of},
    msg,
};
use serde::Serialize;

/// What makes a seat that seat. It is worded as "Stalls, row C, seat 12" or "1階 C列 12番".
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Place {
    pub zone: String,
    pub row: String,
    pub number: String,
}

impl Place {
    /// "Stalls C · 12", for lists.
    pub fn short(&self) -> Value {
        Self::list([self])
    }

    /// "Stalls C · 12, 13; Circle A · 4": seats that follow each other in one row share its name.
    pub fn list<'a>(places: impl IntoIterator<Item = &'a Self>) -> Value {
        let places: Vec<_> = places.into_iter().collect();
        let (shown, more) = places.split_at(places.len().min(A_FEW));
        let rows = shown.chunk_by(|a, b| a.zone == b.zone && a.row == b.row).map(|seats| {
            // A plan may spell these out already, as in "C列".
            let numbers: Vec<_> = seats.iter().map(|place| place.number.trim_end_matches('番')).collect();
            let row = seats[0].row.trim_end_matches('列');
            msg!("seats-in-a-row", zone = seats[0].zone, row, numbers = numbers.join(", "))
        });
        and_more(some_of(rows), more.len())
    }
}

impl ToValue for Place {
    fn to_value(&self) -> Value {
        Value::Seat { zone: self.zone.clone(), row: self.row.clone(), number: self.number.clone() }
    }
}
