//! Laying a hall out from a few numbers per zone. Zones stand one behind the other.

use std::collections::HashMap;

use base::{Result, messages::Language, msg};

use super::{
    MAX_SEATS, Place, Plan, Point, Seat, Shape,
    plan::{at_most, faulty},
};

/// A plan from a file may have more.
pub const MAX_ZONES: usize = 20;
const MAX_AISLES: usize = 50;

pub(crate) const SEAT_PITCH: f64 = 30.0;
pub(crate) const ROW_PITCH: f64 = 35.0;
pub(crate) const ZONE_GAP: f64 = 90.0;

const IROHA: &str = "いろはにほへとちりぬるをわかよたれそつねならむうゐのおくやまけふこえてあさきゆめみしゑひもせす";

#[derive(Clone, Debug, Default)]
pub struct Zone {
    pub name: String,
    pub category: String,
    pub rows: u16,
    /// In the front row.
    pub seats_per_row: u16,
    /// How many more seats the back row has at each end.
    pub widening: u16,
    /// After which seats of the front row, counted from the left. Aisles run straight back.
    pub aisles: Vec<u16>,
    /// The angle that the front row spans, in degrees. 0 is straight.
    pub curve: u16,
    pub row_labels: RowLabels,
    /// How many labels to pass over, so that a zone can go on where another ended.
    pub rows_before: u16,
    pub numbering: Numbering,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RowLabels {
    Numbers,
    #[default]
    Letters,
    Iroha,
}

/// Left and right are as the plan is drawn, with the stage at the top.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Numbering {
    #[default]
    LeftToRight,
    RightToLeft,
    /// From the middle outwards, odd numbers on the left.
    OddLeft,
    OddRight,
}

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
        zone.check()?;
        let added: usize = (0..zone.rows).map(|row| zone.seats_in(row)).sum();
        at_most(seats.len() + added, MAX_SEATS, "seats")?;

        let mut placed: Vec<_> = (0..zone.rows).flat_map(|row| zone.row(row)).collect();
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
        language,
    );
    Plan::new(seats, &[], vec![stage])
}

impl Zone {
    fn check(&self) -> Result<()> {
        let zone = &self.name;
        let outside = |aisle: &u16| !(1..self.seats_per_row).contains(aisle);
        Err(faulty(if self.aisles.len() > MAX_AISLES {
            msg!("blueprint-too-many-aisles", zone, max = MAX_AISLES)
        } else if self.rows == 0 || self.seats_per_row == 0 {
            msg!("blueprint-empty-zone", zone)
        } else if self.aisles.iter().any(outside) {
            msg!("blueprint-aisle-outside", zone)
        } else if self.curve > 120 {
            msg!("blueprint-too-curved", zone)
        } else if self.row_labels == RowLabels::Iroha && u32::from(self.rows) + u32::from(self.rows_before) > 47 {
            msg!("blueprint-past-iroha", zone)
        } else {
            return Ok(());
        }))
    }

    /// The seats that a row has at each end beyond the front row's.
    fn extra_in(&self, row: u16) -> usize {
        let share = f64::from(row) / f64::from(self.rows.max(2) - 1);
        (share * f64::from(self.widening)).round() as usize
    }

    fn seats_in(&self, row: u16) -> usize {
        usize::from(self.seats_per_row) + 2 * self.extra_in(row)
    }

    fn row(&self, row: u16) -> impl Iterator<Item = Seat> {
        let (count, extra) = (self.seats_in(row), self.extra_in(row));
        let label = self.row_labels.label(usize::from(self.rows_before) + usize::from(row));
        let span = (count + self.aisles.len() - 1) as f64;
        (0..count).map(move |index| {
            let aisles = self.aisles.iter().filter(|&&after| usize::from(after) + extra <= index).count();
            let along = ((index + aisles) as f64 - span / 2.0) * SEAT_PITCH;
            Seat {
                place: Place::new(self.name.clone(), label.clone(), self.numbering.number(index, count).to_string()),
                category: self.category.clone(),
                mark: None,
                at: self.bend(along, f64::from(row) * ROW_PITCH),
            }
        })
    }

    /// Rows are arcs about one centre, beyond the stage.
    fn bend(&self, along: f64, back: f64) -> Point {
        if self.curve == 0 {
            return Point { x: along, y: back };
        }
        let width = (usize::from(self.seats_per_row) + self.aisles.len()) as f64 * SEAT_PITCH;
        let front_radius = width / f64::from(self.curve).to_radians();
        let radius = front_radius + back;
        let (sin, cos) = (along / radius).sin_cos();
        Point { x: radius * sin, y: radius * cos - front_radius }
    }
}

impl RowLabels {
    fn label(self, index: usize) -> String {
        match self {
            Self::Numbers => (index + 1).to_string(),
            Self::Iroha => IROHA.chars().skip(index).take(1).collect(),
            Self::Letters => {
                let before = if index < 26 { String::new() } else { self.label(index / 26 - 1) };
                format!("{before}{}", char::from(b'A' + (index % 26) as u8))
            }
        }
    }
}

impl Numbering {
    /// The number of the seat that is `index` from the left in a row of `count`.
    fn number(self, index: usize, count: usize) -> usize {
        let odd_seats = count.div_ceil(2);
        match self {
            Self::LeftToRight => index + 1,
            Self::RightToLeft => count - index,
            Self::OddLeft if index < odd_seats => 2 * (odd_seats - index) - 1,
            Self::OddLeft => 2 * (index - odd_seats + 1),
            Self::OddRight => Self::OddLeft.number(count - 1 - index, count),
        }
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
        assert_eq!([0, 1, 2].map(|row| RowLabels::Iroha.label(row)), ["い", "ろ", "は"]);
    }

    #[test]
    fn each_numbering_runs_its_own_way() {
        let row = |numbering: Numbering| [0, 1, 2, 3, 4].map(|index| numbering.number(index, 5));
        assert_eq!(row(Numbering::LeftToRight), [1, 2, 3, 4, 5]);
        assert_eq!(row(Numbering::RightToLeft), [5, 4, 3, 2, 1]);
        assert_eq!(row(Numbering::OddLeft), [5, 3, 1, 2, 4]);
        assert_eq!(row(Numbering::OddRight), [4, 2, 1, 3, 5]);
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
