//! Positions on a plan. y grows away from the stage.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    pub fn midpoint(self, other: Self) -> Self {
        (self + other) * 0.5
    }

    /// Clockwise about the origin.
    pub fn turned(self, degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self { x: self.x * cos - self.y * sin, y: self.x * sin + self.y * cos }
    }

    /// A step of length 1. None where the two are the same.
    pub fn towards(self, other: Self) -> Option<Self> {
        (self != other).then(|| (other - self) * self.distance(other).recip())
    }

    pub fn is_within(self, (low, high): (Self, Self)) -> bool {
        (low.x..=high.x).contains(&self.x) && (low.y..=high.y).contains(&self.y)
    }

    pub fn is_drawable(self) -> bool {
        self.x.abs() <= 1e7 && self.y.abs() <= 1e7
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// The top left and the bottom right corner of the box around `points`.
pub fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    let inside_out = (Point { x: f64::MAX, y: f64::MAX }, Point { x: f64::MIN, y: f64::MIN });
    points.fold(inside_out, |(low, high), Point { x, y }| {
        (Point { x: low.x.min(x), y: low.y.min(y) }, Point { x: high.x.max(x), y: high.y.max(y) })
    })
}

/// A row from one end to the other. Numbers need not run along a row, and a horseshoe runs along no
/// axis, so this takes whichever of the two orders is the shorter walk.
pub fn end_to_end(row: &[usize], at: impl Fn(usize) -> Point) -> Vec<usize> {
    let (low, high) = bounds(row.iter().map(|&seat| at(seat)));
    let axis = |seat: usize| if high.x - low.x >= high.y - low.y { at(seat).x } else { at(seat).y };
    let mut along_axis = row.to_vec();
    along_axis.sort_by(|&a, &b| axis(a).total_cmp(&axis(b)));

    let walk = |row: &[usize]| row.windows(2).map(|pair| at(pair[0]).distance(at(pair[1]))).sum::<f64>();
    if walk(row) < 0.99 * walk(&along_axis) { row.to_vec() } else { along_axis }
}
