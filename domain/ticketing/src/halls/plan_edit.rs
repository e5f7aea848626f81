//! The changes that staff make to a plan, each as a function from one plan to the next.

use std::collections::{BTreeMap, HashSet};

use base::{
    Error, Result,
    ids::SeatId,
    messages::{ToValue, Value},
    msg, text,
};

use super::{Area, Layout, Mark, Place, Plan, Point, Renumbered, Seat, geometry, plan::MAX_NAME};

#[derive(Clone, Debug)]
pub enum PlanEdit {
    /// A seat with the same zone, row and number stays the same seat.
    Replace(Plan),
    /// From the editor, whose seats say which they were, whatever they are called by now.
    Redraw(drafting::Draft),
    SetCategory {
        seats: Vec<SeatId>,
        category: String,
    },
    SetMark {
        seats: Vec<SeatId>,
        mark: Option<Mark>,
    },
    Remove {
        seats: Vec<SeatId>,
    },
    /// A copy of the zone's last row, behind it. What stands further back makes room.
    AddRow {
        zone: String,
        label: String,
    },
    /// Adds it, or changes the one of that name.
    SetArea(Area),
}

impl PlanEdit {
    /// The revision that a drawing was begun on.
    pub(crate) fn drawn_from(&self) -> Option<i32> {
        if let Self::Redraw(draft) = self { Some(draft.revision) } else { None }
    }

    pub(crate) fn renumbered(&self, layout: &Layout) -> Renumbered {
        if let Self::Redraw(draft) = self { layout.renumbered_in(draft) } else { Renumbered::new() }
    }

    pub(crate) fn apply(self, layout: &Layout) -> Result<Plan> {
        match self {
            Self::Replace(plan) => Ok(plan),
            Self::Redraw(draft) => layout.redrawn(draft),
            Self::SetArea(area) => layout.plan.with_area(&area),
            Self::SetCategory { seats, category } => {
                let category = text::line("category", &category, MAX_NAME)?;
                each(layout, &seats, |seat| Some(Seat { category: category.clone(), ..seat }))
            }
            Self::SetMark { seats, mark } => each(layout, &seats, |seat| Some(Seat { mark, ..seat })),
            Self::Remove { seats } => each(layout, &seats, |_| None),
            Self::AddRow { zone, label } => {
                add_row(&layout.plan, &zone, &text::line("label", &text::narrow(&label), MAX_NAME)?)
            }
        }
    }
}

fn each(layout: &Layout, chosen: &[SeatId], change: impl Fn(Seat) -> Option<Seat>) -> Result<Plan> {
    if chosen.is_empty() {
        return Err(Error::invalid("seat_ids", msg!("select-seats-first")));
    }
    let chosen = layout.with_whole_areas(chosen);
    let seats = layout.seats().filter_map(
        |(id, seat)| {
            if chosen.contains(&id) { change(seat.clone()) } else { Some(seat.clone()) }
        },
    );
    Plan::new(seats.collect(), &layout.plan.categories, layout.plan.shapes.clone())
}

fn add_row(plan: &Plan, zone: &str, label: &str) -> Result<Plan> {
    let rows = plan.seats.chunk_by(|a, b| (&a.place.zone, &a.place.row) == (&b.place.zone, &b.place.row));
    let rows: Vec<_> = rows.filter(|row| row[0].place.zone == zone && !row[0].place.is_unreserved()).collect();
    if rows.iter().any(|row| row[0].place.row == label) {
        return Err(Error::invalid("label", msg!("plan-row-exists", zone, label)));
    }
    let depth = |row: &[Seat]| geometry::bounds(row.iter().map(|seat| seat.at)).1.y;
    let last = rows.iter().max_by(|a, b| depth(a).total_cmp(&depth(b)));
    let last = last.ok_or_else(|| Error::invalid("zone", msg!("plan-lacks-zone")))?;

    let step = Point { x: 0.0, y: geometry::pitch(&plan.seats) * 1.2 };
    // A number can hold its row, as "7-12" does.
    let renumbered = |Place { row, number, .. }: &Place| match number.strip_prefix(&format!("{row}-")) {
        Some(rest) => format!("{label}-{rest}"),
        None => number.clone(),
    };
    let added = last.iter().map(|seat| Seat {
        place: Place::new(zone.to_owned(), label.to_owned(), renumbered(&seat.place)),
        mark: None,
        at: seat.at + step,
        ..seat.clone()
    });
    let mut seats = plan.seats.clone();
    for other in seats.chunk_by_mut(|a, b| a.place.zone == b.place.zone) {
        if depth(other) > depth(last) {
            other.iter_mut().for_each(|seat| seat.at = seat.at + step);
        }
    }
    let mut shapes = plan.shapes.clone();
    shapes.iter_mut().filter(|shape| shape.at.y > depth(last)).for_each(|shape| shape.at = shape.at + step);
    seats.extend(added);
    Plan::new(seats, &plan.categories, shapes)
}

/// What a new plan does to a hall.
#[derive(Debug)]
pub struct Difference {
    pub added: usize,
    pub changed: usize,
    /// How many of those get another category, which only later productions follow.
    pub repainted: usize,
    pub deleted: usize,
    pub renumbered: Renumbered,
    /// The seats whose place is no longer in the plan, since they are deleted or renumbered.
    pub removed: Vec<SeatId>,
    /// The seats whose mark changes, each with its new one.
    pub remarked: Vec<(SeatId, Option<Mark>)>,
    pub reclassed: Vec<Reclassed>,
}

/// The seats that go from one category and mark to another.
#[derive(Debug)]
pub struct Reclassed {
    pub from: Value,
    pub to: Value,
    pub places: Vec<Place>,
}

impl Layout {
    pub fn difference_to(&self, new: &Plan, renumbered: Renumbered) -> Difference {
        let places: HashSet<_> = new.seats.iter().map(|seat| &seat.place).collect();
        let removed = self.seats().filter(|(_, seat)| !places.contains(&seat.place)).map(|(id, _)| id).collect();
        let after = self.successors(new, &renumbered);
        let class = |seat: &Seat| (seat.category.clone(), seat.mark);
        let changed = || {
            self.plan
                .seats
                .iter()
                .filter_map(|old| Some((old, *after.get(&old.place)?)))
                .filter(|(old, new)| old != new)
        };
        let mut reclassed: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (old, new) in changed().filter(|(old, new)| class(old) != class(new)) {
            reclassed.entry((class(old), class(new))).or_default().push(old.place.clone());
        }
        let named = |(category, mark): (String, Option<Mark>)| match mark {
            Some(mark) => msg!("category-and-mark", category, mark = mark.label()).to_value(),
            None => Value::Text(category),
        };
        let reclassed =
            reclassed.into_iter().map(|((from, to), places)| Reclassed { from: named(from), to: named(to), places });
        let remarked = self
            .seats()
            .filter_map(|(id, old)| Some((id, after.get(&old.place).filter(|new| new.mark != old.mark)?.mark)));
        Difference {
            remarked: remarked.collect(),
            reclassed: reclassed.collect(),
            added: new.seats.len() - after.len(),
            deleted: self.ids().len() - after.len(),
            renumbered,
            changed: changed().count(),
            repainted: changed().filter(|(old, new)| old.category != new.category).count(),
            removed,
        }
    }
}
