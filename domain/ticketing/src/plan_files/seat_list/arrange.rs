//! Supplying what a seat list does not say: where the seats are, and the stage.

use base::{messages::Language, msg};

use crate::halls::{
    Plan, Point, Seat, Shape, area,
    blueprint::{ROW_PITCH, SEAT_PITCH, ZONE_GAP},
    geometry,
};

/// Each row centred, in reading order, with a gap wherever its numbers skip.
pub fn in_straight_rows(mut plan: Plan) -> Plan {
    let mut y = 0.0;
    for zone in plan.seats.chunk_by_mut(|a, b| a.place.zone == b.place.zone) {
        y += ZONE_GAP - ROW_PITCH;
        if zone[0].place.is_unreserved() {
            let front = Point { x: -5.0 * SEAT_PITCH, y: y + ROW_PITCH };
            y += 4.0 * ROW_PITCH;
            let spots = area::spread(zone.len(), (front, Point { x: -front.x, y }));
            zone.iter_mut().zip(spots).for_each(|(place, at)| place.at = at);
            continue;
        }
        let numbering = Numbering::of(zone);
        for row in zone.chunk_by_mut(|a, b| a.place.row == b.place.row) {
            y += ROW_PITCH;
            let mut places = vec![0];
            for pair in row.windows(2) {
                places.push(places[places.len() - 1] + numbering.distance(&pair[0], &pair[1]));
            }
            let middle = places[places.len() - 1] as f64 / 2.0;
            for (seat, place) in row.iter_mut().zip(places) {
                seat.at = Point { x: (place as f64 - middle) * SEAT_PITCH, y };
            }
        }
    }
    plan
}

/// How a zone numbers its seats.
struct Numbering {
    /// Between neighbours: 2 where each row has only odd or only even numbers.
    step: u64,
    /// Every number that any row has, in order.
    used: Vec<u64>,
}

impl Numbering {
    fn of(zone: &[Seat]) -> Self {
        let mut used: Vec<_> = zone.iter().filter_map(|seat| Some(number(seat)?.1)).collect();
        used.sort_unstable();
        used.dedup();
        let mut pairs = zone.windows(2).filter(|pair| pair[0].place.row == pair[1].place.row);
        let is_mixed = pairs.any(|pair| numbers(&pair[0], &pair[1]).is_some_and(|(a, b)| a % 2 != b % 2));
        Self { step: if is_mixed { 1 } else { 2 }, used }
    }

    /// In seats. A gap is as wide as the seats that other rows have there, and at least one.
    fn distance(&self, a: &Seat, b: &Seat) -> usize {
        let rank = |number| self.used.partition_point(|&used| used < number);
        match numbers(a, b) {
            Some((a, b)) if a.abs_diff(b) > self.step => rank(a).abs_diff(rank(b)).max(2),
            _ => 1,
        }
    }
}

/// None unless the two are numbered in one series, as "C-3" and "C-10" are.
fn numbers(a: &Seat, b: &Seat) -> Option<(u64, u64)> {
    let ((a_series, a), (b_series, b)) = (number(a)?, number(b)?);
    (a_series == b_series).then_some((a, b))
}

/// The last number in a seat's label, after what leads up to it.
fn number(seat: &Seat) -> Option<(&str, u64)> {
    let label = seat.place.number.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let series = label.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((series, label[series.len()..].parse().ok()?))
}

/// Only if the first row is in the upper half. Otherwise the stage is somewhere else.
pub fn add_stage(mut plan: Plan, language: Language) -> Plan {
    let (low, high) = geometry::bounds(plan.seats.iter().map(|seat| seat.at));
    if plan.seats.first().is_some_and(|first| first.at.y <= low.y.midpoint(high.y)) {
        let pitch = geometry::pitch(&plan.seats);
        let front = Point { x: low.x.midpoint(high.x), y: low.y - 2.0 * pitch };
        plan.shapes.push(Shape::stage(
            front,
            ((high.x - low.x) * 0.6).max(5.0 * pitch),
            ((high.x - low.x) / 16.0).max(2.0 * pitch),
            language.say(msg!("plan-stage")),
        ));
    }
    plan
}
