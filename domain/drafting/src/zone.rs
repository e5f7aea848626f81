//! A block of rows, laid out from a few numbers.

use crate::{Numbering, Point, RowLabels, Seat};

pub const MAX_AISLES: usize = 50;
pub const SEAT_PITCH: f64 = 30.0;
pub const ROW_PITCH: f64 = 35.0;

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    TooManyAisles,
    Empty,
    AisleOutside,
    TooCurved,
    PastIroha,
}

impl Zone {
    /// How many seats it has, if it can be laid out.
    pub fn count(&self) -> Result<usize, Fault> {
        let outside = |aisle: &u16| !(1..self.seats_per_row).contains(aisle);
        Err(if self.aisles.len() > MAX_AISLES {
            Fault::TooManyAisles
        } else if self.rows == 0 || self.seats_per_row == 0 {
            Fault::Empty
        } else if self.aisles.iter().any(outside) {
            Fault::AisleOutside
        } else if self.curve > 120 {
            Fault::TooCurved
        } else if self.row_labels == RowLabels::Iroha && u32::from(self.rows) + u32::from(self.rows_before) > 47 {
            Fault::PastIroha
        } else {
            return Ok((0..self.rows).map(|row| self.seats_in(row)).fold(0, usize::saturating_add));
        })
    }

    /// The seats that a row has at each end beyond the front row's.
    fn extra_in(&self, row: u16) -> usize {
        let share = f64::from(row) / f64::from(self.rows.max(2) - 1);
        (share * f64::from(self.widening)).round() as usize
    }

    fn seats_in(&self, row: u16) -> usize {
        usize::from(self.seats_per_row) + 2 * self.extra_in(row)
    }

    /// From left to right. The middle of the front row is at the origin.
    pub fn row(&self, row: u16) -> impl Iterator<Item = Seat> {
        let (count, extra) = (self.seats_in(row), self.extra_in(row));
        let label = self.row_labels.label(usize::from(self.rows_before) + usize::from(row));
        let span = (count + self.aisles.len() - 1) as f64;
        (0..count).map(move |index| {
            let aisles = self.aisles.iter().filter(|&&after| usize::from(after) + extra <= index).count();
            let along = ((index + aisles) as f64 - span / 2.0) * SEAT_PITCH;
            Seat {
                was: None,
                zone: self.name.clone(),
                row: label.clone(),
                number: self.numbering.number(index, count).to_string(),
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
