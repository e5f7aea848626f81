//! The order in which people read a hall: zone by zone, then row by row, then by seat number.

use std::{cmp::Ordering, collections::HashMap};

use super::Seat;

/// Zones keep the order in which they first appear.
pub(super) fn sorted(seats: Vec<Seat>) -> Vec<Seat> {
    let zones = grouped(seats, |seat| &seat.place.zone).into_iter();
    let rows = zones.flat_map(|zone| in_order(grouped(zone, |seat| &seat.place.row), |row| &row[0].place.row));
    rows.flat_map(|row| in_order(row, |seat| &seat.place.number)).collect()
}

fn grouped(seats: Vec<Seat>, name: impl Fn(&Seat) -> &String) -> Vec<Vec<Seat>> {
    let (mut groups, mut places) = (Vec::<Vec<Seat>>::new(), HashMap::new());
    for seat in seats {
        let place = *places.entry(name(&seat).clone()).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(seat),
            None => groups.push(vec![seat]),
        }
    }
    groups
}

/// Labels that count among themselves.
#[derive(PartialEq, Eq, Hash)]
enum Series<'a> {
    /// After the same words: 1, 2, 10, or Box 1, Box 2.
    Numbers(&'a str),
    Letters,
}

/// Each series is put in counting order, in the places that its members have. Any other label stays where it is,
/// since only the file knows whether い comes before ろ, or XA before A.
fn in_order<T>(items: Vec<T>, label: impl Fn(&T) -> &String) -> Vec<T> {
    let labels: Vec<_> = items.iter().map(|item| label(item).as_str()).collect();
    let goes_past_z = ["Z", "AA"].iter().all(|wanted| labels.iter().any(|label| label.eq_ignore_ascii_case(wanted)));
    let mut series: HashMap<_, Vec<usize>> = HashMap::new();
    for (place, label) in labels.iter().enumerate() {
        if let Some(start) = label.find(|letter: char| letter.is_ascii_digit()) {
            series.entry(Series::Numbers(&label[..start])).or_default().push(place);
        } else if letter_count(label).is_some_and(|count| count <= 26 || goes_past_z) {
            series.entry(Series::Letters).or_default().push(place);
        }
    }

    let mut order: Vec<_> = (0..labels.len()).collect();
    for (kind, places) in series {
        if kind == Series::Letters && begins_with_extra_rows(places.iter().map(|&place| labels[place])) {
            continue;
        }
        let mut counted = places.clone();
        counted.sort_by(|&a, &b| compare(labels[a], labels[b]));
        places.into_iter().zip(counted).for_each(|(place, item)| order[place] = item);
    }
    let mut items: Vec<_> = items.into_iter().map(Some).collect();
    order.into_iter().filter_map(|place| items[place].take()).collect()
}

/// X, Y, A, B, or AA, BB, A, B: rows that were added in front, under letters that the others do not run on to.
fn begins_with_extra_rows<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let counts: Vec<_> = labels.filter_map(letter_count).collect();
    match counts.chunk_by(|a, b| a < b).collect::<Vec<_>>()[..] {
        [&[extra, ..], &[.., last]] => extra > last + 2 || (extra > 26 && last <= 26),
        _ => false,
    }
}

/// A is 1, Z is 26, and AA is 27.
fn letter_count(label: &str) -> Option<u32> {
    let is_letters = label.len() <= 3 && label.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_letters.then(|| label.bytes().fold(0, |count, byte| count * 26 + u32::from(byte.to_ascii_uppercase() - b'@')))
}

/// 1, 2, 10, and Y, Z, AA, AB.
fn compare(a: &str, b: &str) -> Ordering {
    (letter_count(a).cmp(&letter_count(b))).then_with(|| runs(a).cmp(runs(b))).then_with(|| a.cmp(b))
}

/// A label as runs of digits, which compare as numbers, and runs of anything else.
fn runs(label: &str) -> impl Iterator<Item = Result<u128, &[u8]>> {
    let runs = label.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| str::from_utf8(run).ok().and_then(|digits| digits.parse().ok()).ok_or(run))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::halls::{Place, Point};

    fn rows_in_order(labels: &str) -> String {
        let seats = labels.split(' ').map(|row| Seat {
            place: Place::new("Stalls".into(), row.into(), "1".into()),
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
        assert_eq!(rows_in_order("A AA AB B Z"), "A B Z AA AB");
        assert_eq!(rows_in_order("Pit 1 10 2 Back"), "Pit 1 2 10 Back");
    }

    #[test]
    fn rows_that_do_not_count_keep_their_order() {
        for labels in
            ["一 二 三 七 九 十", "XA XB A B", "AA BB A B Z", "X Y A B", "A B BB C", "A B 1 2", "I II III IV V"]
        {
            assert_eq!(rows_in_order(labels), labels);
        }
    }
}
