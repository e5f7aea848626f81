//! Finding an allocation's seat by the name that a seller gives it.

use std::collections::HashMap;

use base::{Error, Result, messages::ToValue, msg, text};

use crate::{allocations::HandedSeat, halls::Place};

/// Each seat is there with its zone and without, since a small hall's lists name none.
pub struct Index<'a>(HashMap<[String; 3], Vec<&'a HandedSeat>>);

impl<'a> Index<'a> {
    pub fn of(seats: &'a [HandedSeat]) -> Self {
        let mut index = HashMap::<_, Vec<_>>::new();
        for seat in seats {
            let [zone, row, number] = key(&seat.place);
            if !zone.is_empty() {
                index.entry([zone, row.clone(), number.clone()]).or_default().push(seat);
            }
            index.entry([String::new(), row, number]).or_default().push(seat);
        }
        Self(index)
    }

    pub fn has(&self, place: &Place) -> bool {
        self.0.contains_key(&key(place))
    }

    pub fn find(&self, place: &Place) -> Result<&'a HandedSeat> {
        let alike = self.0.get(&key(place)).map_or(&[][..], Vec::as_slice);
        let only = alike.first().filter(|_| alike.len() == 1);
        only.or_else(|| alike.iter().find(|seat| seat.place == *place)).copied().ok_or_else(|| {
            let Place { zone, row, number, .. } = place;
            let place =
                if zone.is_empty() { msg!("seat-without-zone", row, number).to_value() } else { place.to_value() };
            let message = match alike {
                [first, second, ..] => msg!("seat-is-ambiguous", place, first = first.place, second = second.place),
                _ => msg!("seat-not-allocated", place),
            };
            Error::invalid("file", message)
        })
    }
}

/// "C列" is "c", and "012" and "12.0" are "12". The floor "1" is "1階".
fn key(Place { zone, row, number, .. }: &Place) -> [String; 3] {
    let plain = |name: &str| {
        let key = text::seat_key(name.strip_suffix(".0").unwrap_or(name));
        key.parse::<u64>().map_or(key, |number| number.to_string())
    };
    [text::search_key(zone).trim_end_matches('階').to_owned(), plain(row), plain(number)]
}
