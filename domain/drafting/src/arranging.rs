//! Moving what is selected. A seat stays the seat that it was.

use crate::{Draft, Outline, Piece, Point, Selection, bounds};

impl Draft {
    pub(crate) fn place(&mut self, selection: &Selection, to: impl Fn(Point) -> Point) {
        for &piece in selection {
            let at = match piece {
                Piece::Seat(index) => &mut self.seats[index].at,
                Piece::Area(index) => &mut self.areas[index].at,
                Piece::Shape(index) => &mut self.shapes[index].at,
            };
            *at = to(*at);
        }
    }

    pub(crate) fn turn(&mut self, selection: &Selection, degrees: f64) {
        // Unlike the middle of the frame, this stays where it is, so turning back undoes a turn.
        let sum = selection.iter().fold(Point::default(), |sum, &piece| sum + self.middle([piece]));
        let pivot = sum * (selection.len() as f64).recip();
        self.place(selection, |at| pivot + (at - pivot).turned(degrees));
        for &piece in selection {
            if let Piece::Shape(index) = piece {
                self.shapes[index].rotation += degrees;
            }
        }
    }

    pub(crate) fn stretch(&mut self, selection: &Selection, factors: Point) {
        let middle = self.middle(selection.iter().copied());
        let stretched = |point: Point| Point { x: point.x * factors.x, y: point.y * factors.y };
        self.place(selection, |at| middle + stretched(at - middle));
        for &piece in selection {
            let Piece::Shape(index) = piece else { continue };
            let shape = &mut self.shapes[index];
            let points = match &mut shape.outline {
                Some(Outline::Rectangle { size: point } | Outline::Ellipse { radius: point }) => vec![point],
                Some(Outline::Polygon { points }) => points.iter_mut().collect(),
                None => Vec::new(),
            };
            points.into_iter().for_each(|point| *point = stretched(*point));
            if let Some(caption) = &mut shape.caption {
                (caption.at, caption.size) = (stretched(caption.at), caption.size * factors.y);
            }
        }
    }

    pub(crate) fn bend(&mut self, seats: &[usize], share: f64) {
        let (low, high) = bounds(seats.iter().map(|&seat| self.seats[seat].at));
        let width = (high.x - low.x).max(self.pitch);
        for &seat in seats {
            let at = &mut self.seats[seat].at;
            at.y -= share * width * (2.0 * (at.x - low.x.midpoint(high.x)) / width).powi(2);
        }
    }

    /// The two parts of each row step apart by half a seat each.
    pub(crate) fn open_aisle(&mut self, rows: &[Vec<usize>]) {
        for selected in rows {
            let row = self.row_of(selected[0]);
            let Some(gap @ 1..) = row.iter().position(|seat| selected.contains(seat)) else { continue };
            let along = self.seats[row[gap - 1]].at.towards(self.seats[row[gap]].at).unwrap_or_default();
            for (index, seat) in row.into_iter().enumerate() {
                self.seats[seat].at = self.seats[seat].at + along * self.pitch * if index < gap { -0.5 } else { 0.5 };
            }
        }
    }
}
