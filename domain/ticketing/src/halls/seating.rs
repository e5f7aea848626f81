//! What a plan's geometry says about its seats: which are side by side, and how good each is.

use super::{Plan, Point, Seat, geometry};

/// A gap this much wider than the usual one is an aisle.
const AISLE: f64 = 1.35;

const WORDS_FOR_STAGE: [&str; 6] = ["stage", "screen", "bühne", "scène", "舞台", "ステージ"];

/// Seats go by their position in the plan.
#[derive(Debug)]
pub struct Seating {
    /// Each is a run of neighbours in one row, from one aisle to the next. An area has none.
    pub benches: Vec<Vec<usize>>,
    /// Lower for a seat that is nearer the stage, and nearer the middle.
    pub remoteness: Vec<f64>,
}

impl Seating {
    pub fn of(plan: &Plan) -> Self {
        let seats = plan.seats();
        let positions: Vec<_> = (0..seats.len()).filter(|&seat| !seats[seat].place.is_unreserved()).collect();
        let zones = positions.chunk_by(|&a, &b| seats[a].place.zone == seats[b].place.zone);

        let middle = centre(seats.iter().map(|seat| seat.at));
        let stage = stage(plan);
        let remoteness = |seat: &Seat| seat.at.distance(stage) + from_the_axis(seat.at, stage, middle);
        Self {
            benches: zones.flat_map(|zone| benches(seats, zone)).collect(),
            remoteness: seats.iter().map(remoteness).collect(),
        }
    }
}

fn benches(seats: &[Seat], zone: &[usize]) -> Vec<Vec<usize>> {
    let gap = |a: usize, b: usize| seats[a].at.distance(seats[b].at);
    let usual_gap = |rows: &[Vec<usize>]| {
        geometry::quantile(rows.iter().flat_map(|row| row.windows(2)).map(|pair| gap(pair[0], pair[1])), 0.25)
    };
    let rows = zone.chunk_by(|&a, &b| seats[a].place.row == seats[b].place.row);
    let rows: Vec<_> = rows.map(|row| geometry::end_to_end(seats, row)).collect();

    // Rows may be spaced differently, but a short row's only gap may itself be an aisle.
    let widest = usual_gap(&rows).unwrap_or(0.0) * AISLE;
    let of_row = |row: &Vec<usize>| {
        let limit = usual_gap(std::slice::from_ref(row)).unwrap_or(0.0).min(widest) * AISLE;
        row.chunk_by(|&a, &b| gap(a, b) <= limit).map(<[usize]>::to_vec).collect::<Vec<_>>()
    };
    rows.iter().flat_map(of_row).collect()
}

/// The middle of the shape or the words that name a stage. Without one, of the first row.
fn stage(plan: &Plan) -> Point {
    let named = plan.shapes().iter().find(|shape| {
        let caption = shape.caption.as_ref().map(|caption| caption.text.to_lowercase()).unwrap_or_default();
        WORDS_FOR_STAGE.contains(&caption.trim())
    });
    let first_row = || {
        let rows = plan.seats().chunk_by(|a, b| (&a.place.zone, &a.place.row) == (&b.place.zone, &b.place.row));
        centre(rows.take(1).flatten().map(|seat| seat.at))
    };
    named.map_or_else(first_row, |shape| centre(shape.extent().into_iter()))
}

fn centre(points: impl Iterator<Item = Point>) -> Point {
    let (low, high) = geometry::bounds(points);
    Point { x: low.x.midpoint(high.x), y: low.y.midpoint(high.y) }
}

/// How far `at` is from the line through the stage and the middle of the hall.
fn from_the_axis(at: Point, stage: Point, middle: Point) -> f64 {
    let area = (middle.x - stage.x) * (at.y - stage.y) - (middle.y - stage.y) * (at.x - stage.x);
    area.abs() / stage.distance(middle).max(1e-9)
}
