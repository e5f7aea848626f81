//! A plan while it is being drawn. The server checks it when it is saved.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Point, SEAT_PITCH, Shape, bounds, end_to_end};

/// The editor draws every seat at once, and a phone must keep up.
pub const MAX_DRAFT_SEATS: usize = 5_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// Of the hall's plan, when the draft was begun.
    pub revision: i32,
    /// From one seat to the next. Plans come in any unit, so every size is a multiple of this.
    pub pitch: f64,
    pub seats: Vec<Seat>,
    pub areas: Vec<Area>,
    pub shapes: Vec<Shape>,
    pub categories: Vec<Paint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// The hall's seat that this is, whatever it is called by now.
    pub was: Option<i64>,
    pub zone: String,
    pub row: String,
    pub number: String,
    pub category: String,
    /// A mark's code.
    pub mark: Option<String>,
    pub at: Point,
}

/// Unreserved places. They stay on the server, and the editor only moves their outline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub name: String,
    pub category: String,
    pub at: Point,
    pub size: Point,
}

/// A category and its colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paint {
    pub name: String,
    pub color: String,
}

/// Something that can be selected, by its index in the draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Seat(usize),
    Area(usize),
    Shape(usize),
}

pub type Selection = BTreeSet<Piece>;

impl Seat {
    pub(crate) fn name(&self) -> (&str, &str, &str) {
        (&self.zone, &self.row, &self.number)
    }
}

impl Draft {
    /// A stage, and nothing in front of it yet.
    pub fn bare(stage: String) -> Self {
        Self {
            revision: 0,
            pitch: SEAT_PITCH,
            seats: Vec::new(),
            areas: Vec::new(),
            shapes: vec![Shape::stage(Point::default(), 14.0 * SEAT_PITCH, 70.0, stage)],
            categories: Vec::new(),
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> + use<> {
        let seats = (0..self.seats.len()).map(Piece::Seat);
        seats.chain((0..self.areas.len()).map(Piece::Area)).chain((0..self.shapes.len()).map(Piece::Shape))
    }

    /// The corners of the box around `pieces`. None if there are none.
    pub fn frame(&self, pieces: impl IntoIterator<Item = Piece>) -> Option<(Point, Point)> {
        let (low, high) = bounds(pieces.into_iter().flat_map(|piece| match piece {
            Piece::Seat(index) => vec![self.seats[index].at],
            Piece::Area(index) => vec![self.areas[index].at, self.areas[index].at + self.areas[index].size],
            Piece::Shape(index) => self.shapes[index].extent(),
        }));
        (low.x <= high.x).then_some((low, high))
    }

    pub fn middle(&self, pieces: impl IntoIterator<Item = Piece>) -> Point {
        self.frame(pieces).map(|(low, high)| low.midpoint(high)).unwrap_or_default()
    }

    /// The seats among `pieces`, row by row from the front, and each row from its left end.
    pub fn rows(&self, pieces: impl IntoIterator<Item = Piece>) -> Vec<Vec<usize>> {
        let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for index in seats_among(pieces) {
            rows.entry((&self.seats[index].zone, &self.seats[index].row)).or_default().push(index);
        }
        let at = |index: usize| self.seats[index].at;
        let mut rows: Vec<_> = rows.values().map(|row| end_to_end(row, at)).collect();
        for row in &mut rows {
            let span = at(row[row.len() - 1]) - at(row[0]);
            if span.x < -span.y.abs() {
                row.reverse();
            }
        }
        let depth = |row: &[usize]| at(row[row.len() / 2]).y;
        rows.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        rows
    }

    pub fn color_of(&self, category: &str) -> &str {
        self.categories.iter().find(|paint| paint.name == category).map_or("", |paint| &paint.color)
    }
}

pub(crate) fn seats_among(pieces: impl IntoIterator<Item = Piece>) -> impl Iterator<Item = usize> {
    pieces.into_iter().filter_map(|piece| if let Piece::Seat(index) = piece { Some(index) } else { None })
}
