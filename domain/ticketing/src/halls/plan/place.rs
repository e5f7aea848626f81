//! What a seat is called.

use base::{
    messages::{A_FEW, ToValue, Value, and_more, some_of},
    msg,
};
use serde::Serialize;

/// What makes a seat that seat. It is worded as "Stalls, row C, seat 12" or "1階 C列 12番".
///
/// An unreserved place has no row. Its zone is its area, and its number only tells it from the others, so it
/// is never shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Place {
    pub zone: String,
    pub row: String,
    pub number: String,
    /// Of a ticket in an area.
    #[serde(skip)]
    pub entry_number: Option<i32>,
}

impl Place {
    pub fn new(zone: String, row: String, number: String) -> Self {
        Self { zone, row, number, entry_number: None }
    }

    pub fn entering(self, entry_number: Option<i32>) -> Self {
        Self { entry_number, ..self }
    }

    pub fn is_unreserved(&self) -> bool {
        self.row.is_empty()
    }

    /// For a column of numbers: a seat's own, or a ticket's entry number.
    pub fn shown_number(&self) -> String {
        match self.entry_number {
            _ if !self.is_unreserved() => self.number.clone(),
            number => number.map(|number| number.to_string()).unwrap_or_default(),
        }
    }

    /// The first few in full, with the places of an area that follow each other counted as one.
    pub fn some<'a>(places: impl IntoIterator<Item = &'a Self>) -> Value {
        let places: Vec<_> = places.into_iter().collect();
        some_of(places.chunk_by(|a, b| a.is_unreserved() && a.zone == b.zone).map(|alike| match alike {
            [only] => only.to_value(),
            _ => msg!("area-places", zone = alike[0].zone, count = alike.len()).to_value(),
        }))
    }

    /// "Stalls C · 12", for lists.
    pub fn short(&self) -> Value {
        Self::list([self])
    }

    /// "Stalls C · 12, 13; Circle A · 4": seats that follow each other in one row share its name.
    pub fn list<'a>(places: impl IntoIterator<Item = &'a Self>) -> Value {
        let places: Vec<_> = places.into_iter().collect();
        if places.iter().all(|place| place.is_unreserved() && place.entry_number.is_none()) && places.len() > A_FEW {
            return Self::some(places);
        }
        let (shown, more) = places.split_at(places.len().min(A_FEW));
        let rows = shown.chunk_by(|a, b| a.zone == b.zone && a.row == b.row).map(|seats| {
            let zone = &seats[0].zone;
            if seats[0].is_unreserved() {
                let numbers: Option<Vec<_>> = seats.iter().map(|place| Some(place.entry_number?.to_string())).collect();
                return match numbers {
                    Some(numbers) => msg!("area-entries", zone, numbers = numbers.join(", ")),
                    None => msg!("area-places", zone, count = seats.len()),
                };
            }
            // A plan may spell these out already, as in "C列".
            let numbers: Vec<_> = seats.iter().map(|place| place.number.trim_end_matches('番')).collect();
            let row = seats[0].row.trim_end_matches('列');
            msg!("seats-in-a-row", zone, row, numbers = numbers.join(", "))
        });
        and_more(some_of(rows), more.len())
    }
}

impl ToValue for Place {
    fn to_value(&self) -> Value {
        if self.is_unreserved() {
            return self.short();
        }
        Value::Seat { zone: self.zone.clone(), row: self.row.clone(), number: self.number.clone() }
    }
}
