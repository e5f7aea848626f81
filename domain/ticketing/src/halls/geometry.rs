//! Measuring a plan.

use std::collections::HashMap;

pub use drafting::bounds;

use super::{Point, Seat};

/// How far a seat is from its nearest neighbour in the tightest part of the hall, a few oddities
/// aside. Plans come in any unit, so every size in a drawing is a multiple of this.
pub fn pitch(seats: &[Seat]) -> f64 {
    let seats: Vec<_> = seats.iter().filter(|seat| !seat.place.is_unreserved()).collect();
    let along_rows = seats.windows(2).map(|pair| pair[0].at.distance(pair[1].at));
    let Some(usual) = quantile(along_rows, 0.5) else { return 30.0 };

    // Neighbours are sought in a grid, and among a few only, to keep the work linear.
    let cell = |at: Point| ((at.x / usual).floor() as i64, (at.y / usual).floor() as i64);
    let mut grid: HashMap<_, Vec<Point>> = HashMap::new();
    for seat in &seats {
        grid.entry(cell(seat.at)).or_default().push(seat.at);
    }
    let nearest = seats.iter().map(|seat| {
        let (column, row) = cell(seat.at);
        let around = (0..9).filter_map(|step| grid.get(&(column + step % 3 - 1, row + step / 3 - 1)));
        let distances = around.flat_map(|points| points.iter().take(16)).map(|other| other.distance(seat.at));
        distances.filter(|&distance| distance > 0.0).fold(usual, f64::min)
    });
    quantile(nearest, 0.1).unwrap_or(usual)
}

pub fn end_to_end(seats: &[Seat], row: &[usize]) -> Vec<usize> {
    drafting::end_to_end(row, |position| seats[position].at)
}

pub(super) fn quantile(distances: impl Iterator<Item = f64>, share: f64) -> Option<f64> {
    let mut distances: Vec<_> = distances.filter(|&distance| distance > 0.0).collect();
    distances.sort_by(f64::total_cmp);
    distances.get((distances.len() as f64 * share) as usize).copied()
}
