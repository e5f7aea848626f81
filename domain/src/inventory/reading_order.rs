//! The order in which people read a hall: zone by zone, then row by row, then by seat number.

use std::{cmp::Ordering, collections::HashMap};

use super::Seat;

/// Zones keep the order in which they first appear. So do rows named in kana, whose order may be
/// あいう or いろは.
pub(super) fn sorted(seats: Vec<Seat>) -> Vec<Seat> {
    let (mut zones, mut rows) = (HashMap::new(), HashMap::new());
    let mut keyed: Vec<_> = (seats.into_iter().enumerate())
        .map(|(index, seat)| {
            let zone = *zones.entry(seat.place.zone.clone()).or_insert(index);
            let kana_row = (seat.place.row.starts_with(|letter| ('ぁ'..='ヶ').contains(&letter)))
                .then(|| *rows.entry((zone, seat.place.row.clone())).or_insert(index));
            ((zone, kana_row), seat)
        })
        .collect();
    keyed.sort_by(|(a_key, a), (b_key, b)| {
        (a_key.cmp(b_key))
            .then_with(|| compare(&a.place.row, &b.place.row))
            .then_with(|| compare(&a.place.number, &b.place.number))
    });
    keyed.into_iter().map(|(_, seat)| seat).collect()
}

/// 1, 2, 10, and Y, Z, AA, AB.
fn compare(a: &str, b: &str) -> Ordering {
    if a == b {
        return Ordering::Equal;
    }
    let letters =
        |label: &str| (label.len() <= 3 && label.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some(label.len());
    (letters(a).cmp(&letters(b))).then_with(|| runs(a).cmp(runs(b))).then_with(|| a.cmp(b))
}

/// A label as runs of digits, which compare as numbers, and runs of anything else.
fn runs(label: &str) -> impl Iterator<Item = Result<u128, &[u8]>> {
    let runs = label.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| str::from_utf8(run).ok().and_then(|digits| digits.parse().ok()).ok_or(run))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inventory::{Place, Point};

    fn rows_in_order(labels: &str) -> String {
        let seats = labels.split(' ').map(|row| Seat {
            place: Place { zone: "Stalls".into(), row: row.into(), number: "1".into() },
            category: "A".into(),
            mark: None,
            at: Point::default(),
        });
        let rows: Vec<_> = sorted(seats.collect()).into_iter().map(|seat| seat.place.row).collect();
        rows.join(" ")
    }

    #[test]
    fn rows_sort_as_people_count_them() {
        assert_eq!(rows_in_order("10 2 1"), "1 2 10");
        assert_eq!(rows_in_order("AB Z AA B A"), "A B Z AA AB");
        assert_eq!(rows_in_order("10列 2列 1-10 1-9"), "1-9 1-10 2列 10列");
        assert_eq!(rows_in_order("い ろ は に"), "い ろ は に");
    }
}
