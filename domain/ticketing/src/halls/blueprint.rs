//! Laying a hall out from a few numbers per zone. Zones stand one behind the other.

use std::collections::HashMap;

use base::{
    Result,
    messages::{Language, Message},
    msg,
};
use drafting::{Fault, MAX_AISLES};
pub use drafting::{Numbering, RowLabels, Zone};
pub(crate) use drafting::{ROW_PITCH, SEAT_PITCH};

use super::{
    MAX_SEATS, Plan, Point, Seat, Shape,
    plan::{at_most, faulty},
};

/// A plan from a file may have more.
pub const MAX_ZONES: usize = 20;

pub(crate) const ZONE_GAP: f64 = 90.0;

/// The stage is captioned in `language`.
pub fn build(zones: &[Zone], language: Language) -> Result<Plan> {
    if zones.len() > MAX_ZONES {
        return Err(faulty(msg!("blueprint-too-many-zones", max = MAX_ZONES)));
    }
    let mut seats: Vec<Seat> = Vec::new();
    // How far back the hall reaches so far, in each strip across it.
    let mut depth: HashMap<i64, f64> = HashMap::new();
    let strip = |seat: &Seat| (seat.at.x / ZONE_GAP).round() as i64;

    for zone in zones {
        let added = zone.count().map_err(|fault| faulty(explain(fault, &zone.name)))?;
        at_most(seats.len() + added, MAX_SEATS, "seats")?;

        let mut placed: Vec<_> = (0..zone.rows).flat_map(|row| zone.row(row)).map(Seat::from).collect();
        let clearance = |seat| depth.get(&strip(seat)).unwrap_or(&0.0) + ZONE_GAP - seat.at.y;
        let shift = placed.iter().map(clearance).fold(0.0, f64::max);
        for seat in &mut placed {
            seat.at.y += shift;
            let reach = depth.entry(strip(seat)).or_default();
            *reach = reach.max(seat.at.y);
        }
        seats.append(&mut placed);
    }
    let front_width = zones.first().map_or(0.0, |zone| f64::from(zone.seats_per_row) * SEAT_PITCH);
    let stage = Shape::stage(
        Point { x: 0.0, y: 20.0 },
        (front_width * 0.8).max(150.0).round(),
        (front_width / 16.0).max(70.0).round(),
        language.say(msg!("plan-stage")),
    );
    Plan::new(seats, &[], vec![stage])
}

pub fn explain(fault: Fault, zone: &str) -> Message {
    match fault {
        Fault::TooManyAisles => msg!("blueprint-too-many-aisles", zone, max = MAX_AISLES),
        Fault::Empty => msg!("blueprint-empty-zone", zone),
        Fault::AisleOutside => msg!("blueprint-aisle-outside", zone),
        Fault::TooCurved => msg!("blueprint-too-curved", zone),
        Fault::PastIroha => msg!("blueprint-past-iroha", zone),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(zones: &[Zone]) -> Result<Plan> {
        super::build(zones, Language::english())
    }

    fn zone(rows: u16, seats_per_row: u16) -> Zone {
        Zone { name: "Stalls".into(), category: "A".into(), rows, seats_per_row, ..Zone::default() }
    }

    #[test]
    fn lettered_rows_go_on_after_z() {
        let plan = build(&[zone(28, 1)]).unwrap();
        let last: Vec<_> = plan.seats()[25..].iter().map(|seat| seat.place.row.as_str()).collect();
        assert_eq!(last, ["Z", "AA", "AB"]);
    }

    #[test]
    fn an_aisle_is_one_seat_wide_and_runs_straight_through_widening_rows() {
        let plan = build(&[Zone { aisles: vec![1], widening: 1, ..zone(2, 2) }]).unwrap();
        let across: Vec<_> = plan.seats().iter().map(|seat| seat.at.x).collect();
        assert_eq!(across, [-30.0, 30.0, -60.0, -30.0, 30.0, 60.0]);
    }

    #[test]
    fn one_zone_too_many_is_refused_by_the_limit() {
        let zones: Vec<_> = (0..=MAX_ZONES).map(|index| Zone { name: index.to_string(), ..zone(1, 1) }).collect();
        assert!(build(&zones[1..]).is_ok());
        assert!(build(&zones).unwrap_err().to_string().contains("at most 20 zones"));
    }

    #[test]
    fn one_aisle_too_many_is_refused_by_the_limit() {
        let with_aisles = |count: u16| build(&[Zone { aisles: (1..=count).collect(), ..zone(1, 60) }]);
        assert!(with_aisles(50).is_ok());
        assert!(with_aisles(51).unwrap_err().to_string().contains("at most 50 aisles"));
    }

    #[test]
    fn curved_zones_do_not_run_into_each_other() {
        let balcony = Zone { name: "Balcony".into(), curve: 100, ..zone(3, 30) };
        let plan = build(&[Zone { widening: 4, ..zone(5, 20) }, balcony]).unwrap();
        for (index, seat) in plan.seats().iter().enumerate() {
            assert!(plan.seats()[..index].iter().all(|other| other.at.distance(seat.at) > 29.0));
        }
    }
}
