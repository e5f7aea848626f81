//! New rows, copies of rows, and words. Each is selected once it is there, ready to be moved.

use crate::{
    Caption, Draft, MAX_DRAFT_SEATS, Numbering, Piece, Point, ROW_PITCH, Refusal, SEAT_PITCH, Seat, Selection, Shape,
    Zone, bounds,
    edit::{Outcome, named},
};

impl Draft {
    pub(crate) fn add_rows(&mut self, zone: &Zone, first_row: &str) -> Outcome<Selection> {
        let seats = self.laid_out(zone, first_row)?;
        let step = self.behind_all() - Point { x: 0.0, y: bounds(seats.iter().map(|seat| seat.at)).0.y };
        Ok(self.add(seats, |at| at + step))
    }

    pub(crate) fn draw_row(&mut self, zone: Zone, first_row: &str, from: Point, to: Point) -> Outcome<Selection> {
        let (left, right) = if from.x <= to.x { (from, to) } else { (to, from) };
        let half_angle = f64::from(zone.curve).to_radians() / 2.0;
        let length = left.distance(right) * if zone.curve == 0 { 1.0 } else { half_angle / half_angle.sin() };
        let seats_per_row = ((length / self.pitch).round() as u16).saturating_add(1);
        let row = Zone { rows: 1, seats_per_row, widening: 0, aisles: Vec::new(), ..zone };
        let seats = self.laid_out(&row, first_row)?;

        let between_ends = seats[0].at.midpoint(seats[seats.len() - 1].at);
        let slope = (right.y - left.y).atan2(right.x - left.x).to_degrees();
        Ok(self.add(seats, |at| left.midpoint(right) + (at - between_ends).turned(slope)))
    }

    pub(crate) fn copy_behind(&mut self, rows: &[Vec<usize>]) -> Outcome<Selection> {
        let depth = |row: &[usize]| self.seats[row[row.len() / 2]].at.y;
        let span = depth(&rows[rows.len() - 1]) - depth(&rows[0]);
        let gap = if span > self.pitch { span / (rows.len() - 1) as f64 } else { self.pitch * ROW_PITCH / SEAT_PITCH };
        let mut copies = Selection::new();
        for row in rows {
            let label = self.labels(&self.seats[row[0]].zone, "", 1)?.concat();
            let seats = row.iter().map(|&seat| Seat { row: label.clone(), ..self.seats[seat].clone() }).collect();
            copies.extend(self.add(seats, |at| at + Point { x: 0.0, y: span + gap }));
        }
        Ok(copies)
    }

    pub(crate) fn copy_across(&mut self, rows: &[Vec<usize>]) -> Selection {
        let (axis, mut copies) = (self.axis(), Selection::new());
        for row in rows {
            let numbers = self.row_of(row[0]).into_iter().filter_map(|seat| self.seats[seat].number.parse().ok());
            let first = numbers.max().unwrap_or(0_u16).saturating_add(1);
            let (before, seats) = (self.seats.len(), row.iter().rev().map(|&seat| self.seats[seat].clone()).collect());
            copies.extend(self.add(seats, |at| Point { x: 2.0 * axis - at.x, ..at }));
            self.renumber(&Vec::from_iter(before..self.seats.len()), Numbering::LeftToRight, first);
        }
        copies
    }

    pub(crate) fn add_words(&mut self, text: String, is_boxed: bool) -> Selection {
        let at = self.behind_all();
        self.shapes.push(if is_boxed {
            Shape::stage(at + Point { x: 0.0, y: self.pitch }, 6.0 * self.pitch, 2.0 * self.pitch, text)
        } else {
            let caption = Caption { text, at: Point::default(), size: self.pitch / 2.0 };
            Shape { at, rotation: 0.0, outline: None, filled: false, caption: Some(caption) }
        });
        Selection::from([Piece::Shape(self.shapes.len() - 1)])
    }

    /// At the draft's own scale.
    fn laid_out(&mut self, zone: &Zone, first_row: &str) -> Outcome<Vec<Seat>> {
        let zone = Zone { name: named(&zone.name)?, category: named(&zone.category)?, ..zone.clone() };
        if zone.count().map_err(|fault| Refusal::Zone(zone.name.clone(), fault))? > MAX_DRAFT_SEATS {
            return Err(Refusal::TooManySeats);
        }
        self.paint(&[], zone.category.clone(), None);
        let (labels, scale) = (self.labels(&zone.name, first_row.trim(), zone.rows.into())?, self.pitch / SEAT_PITCH);
        let rows = (0..zone.rows).zip(&labels).flat_map(|(row, label)| {
            zone.row(row).map(move |seat| Seat { row: label.clone(), at: seat.at * scale, ..seat })
        });
        Ok(rows.collect())
    }

    fn add(&mut self, seats: Vec<Seat>, place: impl Fn(Point) -> Point) -> Selection {
        let before = self.seats.len();
        self.seats.extend(seats.into_iter().map(|seat| Seat { was: None, at: place(seat.at), ..seat }));
        (before..self.seats.len()).map(Piece::Seat).collect()
    }

    fn behind_all(&self) -> Point {
        Point { x: self.axis(), y: self.frame(self.pieces()).map_or(0.0, |(_, high)| high.y + 2.5 * self.pitch) }
    }

    /// The middle of the stage, which is taken to be the first box with words on it. Without one, of everything.
    fn axis(&self) -> f64 {
        match self.shapes.iter().position(|shape| shape.outline.is_some() && shape.caption.is_some()) {
            Some(stage) => self.middle([Piece::Shape(stage)]).x,
            None => self.middle(self.pieces()).x,
        }
    }
}
