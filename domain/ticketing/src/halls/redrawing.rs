//! A hall's plan as a draft for the editor, and a draft as a plan.

use std::collections::{BTreeMap, HashMap, HashSet};

use base::{Result, ids::SeatId, msg};
use drafting::{Draft, MAX_DRAFT_SEATS, Paint};

use super::{
    Category, Layout, Mark, Place, Plan, Seat, geometry,
    plan::{faulty, row_in_file, tidy_or_name},
};

/// The seats of a hall that get another zone, row or number, each with its new place.
pub type Renumbered = BTreeMap<SeatId, Place>;

impl From<drafting::Seat> for Seat {
    fn from(seat: drafting::Seat) -> Self {
        Self {
            place: Place::new(seat.zone, row_in_file(seat.row, false), seat.number),
            category: seat.category,
            mark: Mark::ALL.into_iter().find(|mark| Some(mark.code()) == seat.mark.as_deref()),
            at: seat.at,
        }
    }
}

impl Plan {
    /// For a new hall.
    pub fn drawn(draft: Draft) -> Result<Self> {
        from_draft(draft, None)
    }
}

impl Layout {
    pub fn draft(&self) -> Result<Draft> {
        let seats = self.seats().filter(|(_, seat)| !seat.place.is_unreserved());
        let seats = Vec::from_iter(seats.map(|(id, seat)| {
            let Seat { place: Place { zone, row, number, .. }, category, mark, at } = seat.clone();
            let mark = mark.map(|mark| mark.code().to_owned());
            drafting::Seat { was: Some(id.0), zone, row, number, category, mark, at }
        }));
        within_limit(seats.len())?;
        let areas = self.areas().filter_map(|(area, _)| {
            let (at, far) = area.corners?;
            Some(drafting::Area { name: area.name.clone(), category: area.category.clone(), at, size: far - at })
        });
        let categories = self.plan.categories.iter().cloned().map(|Category { name, color }| Paint { name, color });
        Ok(Draft {
            revision: self.key.revision,
            pitch: geometry::pitch(&self.plan.seats),
            seats,
            areas: areas.collect(),
            shapes: self.plan.shapes.clone(),
            categories: categories.collect(),
        })
    }

    pub fn redrawn(&self, draft: Draft) -> Result<Plan> {
        from_draft(draft, Some(self))
    }

    pub(super) fn renumbered_in(&self, draft: &Draft) -> Renumbered {
        let renumbered = draft.seats.iter().filter_map(|drawn| {
            let (id, mut seat) = (SeatId(drawn.was?), Seat::from(drawn.clone()));
            tidy_or_name(&mut seat).ok()?;
            let was = &self.seat(id)?.place;
            (*was != seat.place && !was.is_unreserved()).then_some((id, seat.place))
        });
        renumbered.collect()
    }

    /// What each seat becomes in `new`, by its present place. One that is deleted has no entry, even if a renumbered
    /// seat takes its place.
    pub(super) fn successors<'a>(&self, new: &'a Plan, renumbered: &Renumbered) -> HashMap<&Place, &'a Seat> {
        let by_place: HashMap<_, _> = new.seats.iter().map(|seat| (&seat.place, seat)).collect();
        let claimed: HashSet<_> = renumbered.values().collect();
        let successors = self.seats().filter_map(|(id, old)| {
            let place = renumbered.get(&id).or(Some(&old.place).filter(|place| !claimed.contains(place)))?;
            Some((&old.place, *by_place.get(place)?))
        });
        successors.collect()
    }
}

/// The areas are those that `old` has now, so a draft can move one but never change or lose it.
fn from_draft(draft: Draft, old: Option<&Layout>) -> Result<Plan> {
    within_limit(draft.seats.len())?;
    let position = |id: Option<i64>| old?.position(SeatId(id?));
    let mut seats: Vec<_> = draft.seats.into_iter().map(|seat| (position(seat.was), Seat::from(seat))).collect();
    if let Some(old) = old {
        for (area, positions) in old.plan.areas() {
            let moved = draft.areas.iter().find(|drawn| drawn.name == area.name).zip(area.corners);
            let step = moved.map(|(drawn, (was, _))| drawn.at - was).unwrap_or_default();
            let shifted = |place: &Seat| Seat { at: place.at + step, ..place.clone() };
            seats.extend(positions.map(|position| (Some(position), shifted(&old.plan.seats[position]))));
        }
    }
    // Zones keep their order, and new ones follow.
    seats.sort_by_key(|(position, _)| position.unwrap_or(usize::MAX));
    let listed: Vec<_> = draft.categories.into_iter().map(|Paint { name, color }| Category { name, color }).collect();
    Plan::new(seats.into_iter().map(|(_, seat)| seat).collect(), &listed, draft.shapes)
}

fn within_limit(seats: usize) -> Result<()> {
    if seats > MAX_DRAFT_SEATS { Err(faulty(msg!("editor-too-many-seats", max = MAX_DRAFT_SEATS))) } else { Ok(()) }
}
