//! What a map calls its rows and blocks. A plan may already spell out "C列" or "12番", which the words then supply.

use ticketing::halls::Place;

use crate::{islands::SeatName, request::t};

pub(super) fn row(place: &Place) -> String {
    t!("map-row", zone = place.zone, row = bare_row(place))
}

/// What is written on a seat. Some plans number row 7 as 7-1, 7-2. The row is written at its ends, so the seat omits it.
pub(super) fn number(place: &Place) -> &str {
    let number = bare_number(place);
    number.strip_prefix(&format!("{}-", place.row)).unwrap_or(number)
}

pub(super) fn rows(front: &Place, back: &Place) -> String {
    t!("map-rows", zone = front.zone, front = bare_row(front), back = bare_row(back))
}

pub(super) fn part_of_rows(rows: &str, first: &Place, last: &Place) -> String {
    t!("map-part-of-rows", rows, first = bare_number(first), last = bare_number(last))
}

pub fn in_the_browser() -> SeatName {
    SeatName(t!("map-seat-in-row", row = SeatName::ROW, number = SeatName::NUMBER))
}

fn bare_row(place: &Place) -> &str {
    place.row.trim_end_matches('列')
}

fn bare_number(place: &Place) -> &str {
    place.number.trim_end_matches('番')
}
