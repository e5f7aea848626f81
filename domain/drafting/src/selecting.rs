//! Finding what a tap, a rectangle or an arrow key means.

use crate::{Draft, Piece, Point, Selection, bounds};

/// How much is selected along with a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Grain {
    #[default]
    Seat,
    Row,
    Zone,
}

impl Draft {
    /// The nearest seat within `reach`, or else the area or shape there. A bare outline, such as a wall, is around
    /// everything, so only a rectangle or the keyboard selects it.
    pub fn piece_at(&self, point: Point, reach: f64) -> Option<Piece> {
        let near = self.seats.iter().map(|seat| seat.at.distance(point)).enumerate().filter(|&(_, gap)| gap <= reach);
        let margin = Point { x: reach, y: reach };
        let is_hit = |&piece: &Piece| match piece {
            Piece::Seat(_) => false,
            Piece::Shape(index) if !self.shapes[index].filled && self.shapes[index].caption.is_none() => false,
            _ => self.frame([piece]).is_some_and(|(low, high)| point.is_within((low - margin, high + margin))),
        };
        near.min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(seat, _)| Piece::Seat(seat))
            .or_else(|| self.pieces().find(is_hit))
    }

    /// What lies wholly in the rectangle with these two corners.
    pub fn pieces_between(&self, from: Point, to: Point) -> Selection {
        let rectangle = bounds([from, to].into_iter());
        let is_inside = |(low, high): (Point, Point)| low.is_within(rectangle) && high.is_within(rectangle);
        self.pieces().filter(|&piece| self.frame([piece]).is_some_and(is_inside)).collect()
    }

    pub fn widened(&self, mut pieces: Selection, grain: Grain) -> Selection {
        if grain != Grain::Seat {
            let key = |seat: usize| (&self.seats[seat].zone, (grain == Grain::Row).then(|| &self.seats[seat].row));
            let keys: Vec<_> = self.rows(pieces.iter().copied()).iter().map(|row| key(row[0])).collect();
            pieces.extend((0..self.seats.len()).filter(|&seat| keys.contains(&key(seat))).map(Piece::Seat));
        }
        pieces
    }

    /// The next piece in a `direction` of length 1. What is off to a side counts as further away.
    pub fn neighbour(&self, from: Piece, direction: Point) -> Option<Piece> {
        let origin = self.middle([from]);
        let ahead = self.pieces().filter_map(|piece| {
            let Point { x, y } = self.middle([piece]) - origin;
            let (along, aside) = (x * direction.x + y * direction.y, (x * direction.y - y * direction.x).abs());
            (along > 0.3 * self.pitch).then_some((piece, along + 2.0 * aside))
        });
        ahead.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(piece, _)| piece)
    }

    /// The whole row that `seat` is in, from its left end.
    pub(crate) fn row_of(&self, seat: usize) -> Vec<usize> {
        self.rows(self.widened(Selection::from([Piece::Seat(seat)]), Grain::Row)).concat()
    }
}
