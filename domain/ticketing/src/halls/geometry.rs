//! Measuring a plan.

use std::collections::HashMap;

use super::{Point, Seat};

/// The top left and the bottom right corner of the box around `points`.
pub fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    let inside_out = (Point { x: f64::MAX, y: f64::MAX }, Point { x: f64::MIN, y: f64::MIN });
    points.fold(inside_out, |(low, high), Point { x, y }| {
        (Point { x: low.x.min(x), y: low.y.min(y) }, Point { x: high.x.max(x), y: high.y.max(y) })
    })
}

/// How far a seat is from its nearest neighbour in the tightest part of the hall, a few oddities
/// aside. Plans come in any unit, so every size in a drawing is a multiple of this.
pub fn pitch(seats: &[Seat]) -> f64 {
    let along_rows = seats.windows(2).map(|pair| pair[0].at.distance(pair[1].at));
    let Some(usual) = quantile(along_rows, 0.5) else { return 30.0 };

    // Neighbours are sought in a grid, and among a few only, to keep the work linear.
    let cell = |at: Point| ((at.x / usual).floor() as i64, (at.y / usual).floor() as i64);
    let mut grid: HashMap<_, Vec<Point>> = HashMap::new();
    for seat in seats {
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

/// A row from one end to the other. Numbers need not run along a row, and a horseshoe runs along no
/// axis, so this takes whichever of the two orders is the shorter walk.
pub fn end_to_end(seats: &[Seat], row: &[usize]) -> Vec<usize> {
    let (low, high) = bounds(row.iter().map(|&position| seats[position].at));
    let axis = |seat: &Seat| if high.x - low.x >= high.y - low.y { seat.at.x } else { seat.at.y };
    let mut along_axis = row.to_vec();
    along_axis.sort_by(|&a, &b| axis(&seats[a]).total_cmp(&axis(&seats[b])));

    let walk = |row: &[usize]| row.windows(2).map(|pair| seats[pair[0]].at.distance(seats[pair[1]].at)).sum::<f64>();
    if walk(row) < 0.99 * walk(&along_axis) { row.to_vec() } else { along_axis }
}

pub(super) fn quantile(distances: impl Iterator<Item = f64>, share: f64) -> Option<f64> {
    let mut distances: Vec<_> = distances.filter(|&distance| distance > 0.0).collect();
    distances.sort_by(f64::total_cmp);
    distances.get((distances.len() as f64 * share) as usize).copied()
}
