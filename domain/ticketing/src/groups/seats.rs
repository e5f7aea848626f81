//! Which seats a group gets, and naming them briefly. Nothing here reads or writes.

use std::collections::HashSet;

use base::{
    Error, Result,
    error::Refusal,
    ids::SeatId,
    messages::{ToValue, Value, and_more},
    msg,
};
use serde::Serialize;

use crate::{
    halls::{Category, Layout, Mark, Place, Seat},
    orders::SeatChoice,
    stock::{Availability, SeatStatus},
};

const MOST_STRETCHES: usize = 30;

/// A category that is None is any.
#[derive(Clone, Debug, Serialize)]
pub enum Seats<'a> {
    These(SeatChoice),
    /// In neighbouring rows, without wheelchair places.
    Together {
        count: usize,
        category: Option<&'a str>,
    },
    AllFree {
        category: Option<&'a str>,
    },
}

/// The whole hall at one moment.
pub(super) struct House<'a> {
    pub layout: &'a Layout,
    pub availability: Availability,
}

/// One row, as a group finds it.
struct Row {
    free: Vec<SeatId>,
    /// Running counts, up to and with this row, of the seats that the group could have, of the strangers that would
    /// sit among them, and of the breaks between rows: a new zone, or a row that has nothing for them.
    so_far: [usize; 3],
    follows_a_break: bool,
}

impl House<'_> {
    pub fn find(&self, seats: &Seats) -> Result<SeatChoice> {
        match *seats {
            Seats::These(ref seats) => Ok(seats.clone()),
            Seats::Together { count, category } => {
                self.require_known(category)?;
                SeatChoice::for_staff(self.together(count, category)?)
            }
            Seats::AllFree { category } => {
                self.require_known(category)?;
                let free = self.layout.seats().filter(|&(id, seat)| self.is_free(id) && is_in(seat, category));
                SeatChoice::for_staff(free.map(|(id, _)| id)).map_err(|_| too_few(0))
            }
        }
    }

    /// The free seats that are nearest to a group's `own`: the rest of its rows first, and then the rows next to them.
    pub fn near(&self, own: &[SeatId], count: usize) -> Result<SeatChoice> {
        let (own, seats): (HashSet<_>, Vec<_>) = (own.iter().collect(), self.layout.seats().collect());
        let rows: Vec<_> = seats.chunk_by(|(_, a), (_, b)| is_one_row(&a.place, &b.place)).collect();
        let last_own = |(number, row): (usize, &&[(SeatId, &Seat)])| {
            row.iter().rfind(|(id, _)| own.contains(id)).map(|(_, seat)| (number, (*seat).clone()))
        };
        let own_rows: Vec<_> = rows.iter().enumerate().filter_map(last_own).collect();

        let mut free = Vec::new();
        for (number, row) in rows.iter().enumerate() {
            let after = own_rows.partition_point(|(own, _)| *own < number);
            let nearest = (own_rows.iter().skip(after.saturating_sub(1)).take(2))
                .map(|(own, seat)| (seat.place.zone != row[0].1.place.zone, own.abs_diff(number), seat))
                .min_by_key(|&(is_elsewhere, rows_away, _)| (is_elsewhere, rows_away));
            let Some((is_elsewhere, rows_away, beside)) = nearest else { continue };
            free.extend(row.iter().filter(|&&(id, seat)| self.is_free(id) && is_ordinary(seat)).map(|&(id, seat)| {
                ((is_elsewhere, seat.category != beside.category, rows_away, number), seat.at.distance(beside.at), id)
            }));
        }
        if free.len() < count {
            return Err(too_few(free.len()));
        }
        free.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        SeatChoice::for_staff(free.into_iter().take(count).map(|(.., id)| id))
    }

    /// Of the runs of rows that have room, the one with the fewest breaks, then the fewest strangers, then the first.
    fn together(&self, count: usize, category: Option<&str>) -> Result<Vec<SeatId>> {
        if count == 0 {
            return Err(Error::invalid("count", msg!("order-needs-a-seat")));
        }
        let rows = self.rows(category);
        let runs = (0..rows.len()).filter_map(|first| {
            let [seats, strangers, breaks] = first.checked_sub(1).map_or([0; 3], |before| rows[before].so_far);
            let last = rows.get(rows.partition_point(|row| row.so_far[0] < count.saturating_add(seats)))?;
            let breaks = last.so_far[2] - breaks - usize::from(rows[first].follows_a_break);
            Some((breaks, last.so_far[1] - strangers, first))
        });
        let (.., first) = runs.min().ok_or_else(|| too_few(rows.last().map_or(0, |row| row.so_far[0])))?;
        Ok(rows[first..].iter().flat_map(|row| &row.free).take(count).copied().collect())
    }

    /// Those that have something for the group.
    fn rows(&self, category: Option<&str>) -> Vec<Row> {
        let seats: Vec<_> = self.layout.seats().collect();
        let (mut rows, mut so_far, mut zone_before) = (Vec::new(), [0; 3], None);
        for row in seats.chunk_by(|(_, a), (_, b)| is_one_row(&a.place, &b.place)) {
            let suitable = row.iter().filter(|(_, seat)| is_in(seat, category) && is_ordinary(seat));
            let (free, taken): (Vec<_>, Vec<_>) = suitable.map(|&(id, _)| id).partition(|&id| self.is_free(id));
            let zone = (!free.is_empty()).then_some(&row[0].1.place.zone);
            let follows_a_break = std::mem::replace(&mut zone_before, zone) != zone;
            if zone.is_some() {
                so_far = [so_far[0] + free.len(), so_far[1] + taken.len(), so_far[2] + usize::from(follows_a_break)];
                rows.push(Row { free, so_far, follows_a_break });
            }
        }
        rows
    }

    fn is_free(&self, seat: SeatId) -> bool {
        self.availability.status(seat) == SeatStatus::Free
    }

    fn require_known(&self, category: Option<&str>) -> Result<()> {
        let fault = category.and_then(|name| Category::fault_in(name, self.layout.plan.categories()));
        fault.map_or(Ok(()), |fault| Err(Error::invalid("category", fault)))
    }
}

fn too_few(count: usize) -> Error {
    Refusal::SoldOut.because(msg!("group-too-few-free", count))
}

fn is_in(seat: &Seat, category: Option<&str>) -> bool {
    category.is_none_or(|category| category == seat.category)
}

fn is_ordinary(seat: &Seat) -> bool {
    seat.mark != Some(Mark::Wheelchair)
}

fn is_one_row(a: &Place, b: &Place) -> bool {
    a.row == b.row && a.zone == b.zone
}

/// "Stalls A · 1–20; Stalls B · 1–12", of places in reading order.
pub fn stretches<'a>(places: impl IntoIterator<Item = &'a Place>) -> Value {
    let number = |place: &Place| place.shown_number().trim_end_matches('番').to_owned();
    let count = |place: &Place| number(place).parse::<u32>().ok().map(u64::from);
    let places: Vec<_> = places.into_iter().collect();
    let follows = |a: &Place, b: &Place| count(a).is_some_and(|before| count(b) == Some(before + 1));
    let mut stretches = places.chunk_by(|a, b| is_one_row(a, b) && (number(a).is_empty() || follows(a, b)));
    let shown = stretches.by_ref().take(MOST_STRETCHES).map(|stretch| {
        let numbers = match stretch {
            [first, ..] if number(first).is_empty() => return Place::some(stretch.iter().copied()),
            [first, .., last] => format!("{}–{}", number(first), number(last)),
            _ => number(stretch[0]),
        };
        if stretch[0].is_unreserved() {
            return msg!("area-entries", zone = stretch[0].zone, numbers).to_value();
        }
        msg!("seats-in-a-row", zone = stretch[0].zone, row = stretch[0].row.trim_end_matches('列'), numbers).to_value()
    });
    let shown = Value::List(shown.collect());
    and_more(shown, stretches.map(<[_]>::len).sum())
}
