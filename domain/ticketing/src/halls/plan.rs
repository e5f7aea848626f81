//! A hall's plan: its seats, their categories, and what is drawn around them.

mod place;
mod warnings;

use std::collections::HashSet;

use base::{
    Result,
    messages::{Message, some_of},
    msg, text,
};
pub use drafting::Point;
pub use place::Place;
use serde::{Deserialize, Serialize};

pub(crate) use super::refusals::{at_most, faulty, over_limit};
use super::{Shape, reading_order};

pub const MAX_SEATS: usize = 50_000;
/// In one unreserved area.
pub const MAX_PLACES: usize = 5_000;
pub(crate) const MAX_ZONES: usize = 500;
const MAX_CATEGORIES: usize = 100;
pub(crate) const MAX_SHAPES: usize = 2_000;
pub(crate) const MAX_NAME: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "seat_mark", rename_all = "snake_case")]
pub enum Mark {
    Wheelchair,
    Companion,
    RestrictedView,
}

impl Mark {
    pub const ALL: [Self; 3] = [Self::Wheelchair, Self::Companion, Self::RestrictedView];

    pub fn code(self) -> &'static str {
        match self {
            Self::Wheelchair => "wheelchair",
            Self::Companion => "companion",
            Self::RestrictedView => "restricted_view",
        }
    }

    pub fn label(self) -> Message {
        msg!("seat-mark", mark = self.code())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Seat {
    pub place: Place,
    pub category: String,
    pub mark: Option<Mark>,
    pub at: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Category {
    pub name: String,
    /// Always `#rrggbb` in a plan.
    pub color: String,
}

impl Category {
    /// For categories that bring no colour of their own, and for staff to choose from.
    pub const COLORS: [(&str, &str); 8] = [
        ("red", "#a8323e"),
        ("gold", "#d9a036"),
        ("teal", "#2f7a78"),
        ("blue", "#4a66a8"),
        ("violet", "#7d5aa0"),
        ("green", "#6d8a3a"),
        ("orange", "#c96a3b"),
        ("brown", "#80695a"),
    ];

    /// What to tell someone who names a category that is not among a hall's.
    pub(crate) fn fault_in(name: &str, known: &[Self]) -> Option<Message> {
        let names = || known.iter().map(|category| category.name.as_str());
        let is_unknown = !names().any(|known| known == name);
        is_unknown.then(|| msg!("plan-lacks-category", name, known = some_of(names())))
    }
}

/// A plan that has passed its checks, with its seats in reading order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Plan {
    pub(crate) seats: Vec<Seat>,
    pub(super) categories: Vec<Category>,
    pub(crate) shapes: Vec<Shape>,
}

impl Plan {
    /// `listed` gives categories their order and colour. The plan has those that its seats use.
    pub fn new(mut seats: Vec<Seat>, listed: &[Category], shapes: Vec<Shape>) -> Result<Self> {
        if seats.is_empty() {
            return Err(faulty(msg!("plan-has-no-seats")));
        }
        at_most(seats.len(), MAX_SEATS, "seats")?;
        at_most(shapes.len(), MAX_SHAPES, "shapes")?;
        seats.iter_mut().try_for_each(tidy_or_name)?;

        let mut places = HashSet::new();
        if let Some(twin) = seats.iter().find(|seat| !places.insert(&seat.place)) {
            return Err(faulty(msg!("plan-seat-twice", place = twin.place)));
        }
        let zones: HashSet<_> = places.iter().map(|place| &place.zone).collect();
        at_most(zones.len(), MAX_ZONES, "zones")?;

        let seats = reading_order::sorted(seats);
        check_areas(&seats)?;
        let shapes = shapes.into_iter().map(super::shape::checked).collect::<Result<_>>()?;
        Ok(Self { categories: categories(&seats, listed)?, seats, shapes })
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }
}

/// A row as a file gives it. Unless the file says that the place is unreserved, a missing one is a slip, and is left
/// blank for `tidy` to refuse.
pub(crate) fn row_in_file(row: String, is_unreserved: bool) -> String {
    if row.is_empty() && !is_unreserved { " ".to_owned() } else { row }
}

/// `tidy`, with an error that names the seat.
pub(crate) fn tidy_or_name(seat: &mut Seat) -> Result<()> {
    tidy(seat).map_err(|cause| {
        let Place { zone, row, number, .. } = &seat.place;
        let [zone, row, number] = [zone, row, number].map(|name| format!("{name:.MAX_NAME$}"));
        faulty(msg!("plan-fault-at-seat", place = Place::new(zone, row, number), fault = cause.message()))
    })
}

pub(crate) fn tidy(seat: &mut Seat) -> Result<()> {
    let Place { zone, row, number, .. } = &mut seat.place;
    for (field, name) in [("zone", zone), ("row", row), ("seat-number", number), ("category", &mut seat.category)] {
        if field != "row" || !name.is_empty() {
            *name = text::line(field, &text::narrow(name), MAX_NAME)?;
        }
    }
    // Some programs write the whole number 12 as 12.0.
    for label in [&mut seat.place.row, &mut seat.place.number] {
        if let Some((whole, "0" | "00")) = label.split_once('.')
            && whole.parse::<u64>().is_ok()
        {
            label.truncate(whole.len());
        }
    }
    if !seat.at.is_drawable() {
        return Err(faulty(msg!("plan-position-too-far")));
    }
    // A hundredth is finer than any screen, and survives being written out and read back.
    seat.at = Point { x: (seat.at.x * 100.0).round() / 100.0, y: (seat.at.y * 100.0).round() / 100.0 };
    Ok(())
}

pub(crate) fn categories(seats: &[Seat], listed: &[Category]) -> Result<Vec<Category>> {
    let mut unplaced: HashSet<&str> = seats.iter().map(|seat| seat.category.as_str()).collect();
    at_most(unplaced.len(), MAX_CATEGORIES, "categories")?;

    let listed = listed.iter().map(|category| (text::one_line(&text::narrow(&category.name)), hex(&category.color)));
    let unlisted = seats.iter().map(|seat| (seat.category.clone(), None));
    let used: Vec<_> = listed.chain(unlisted).filter(|(name, _)| unplaced.remove(name.as_str())).collect();

    let is_taken = |color: &&str| used.iter().any(|(_, own)| own.as_deref() == Some(*color));
    let palette = Category::COLORS.into_iter().map(|(_, color)| color);
    let mut spare = palette.clone().filter(|color| !is_taken(color)).chain(palette.cycle());
    let colored = used.iter().map(|(name, own)| Category {
        name: name.clone(),
        color: own.clone().or_else(|| spare.next().map(str::to_owned)).unwrap_or_default(),
    });
    Ok(colored.collect())
}

/// `#rgb` or `#rrggbb` as `#rrggbb`. Nothing else ever reaches a style sheet.
fn hex(color: &str) -> Option<String> {
    let digits = color.trim().strip_prefix('#')?.to_ascii_lowercase();
    match digits.len() {
        _ if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => None,
        3 => Some(format!("#{}", digits.chars().flat_map(|digit| [digit; 2]).collect::<String>())),
        6 => Some(format!("#{digits}")),
        _ => None,
    }
}

/// Of seats in reading order.
fn check_areas(seats: &[Seat]) -> Result<()> {
    let zones = seats.chunk_by(|a, b| a.place.zone == b.place.zone);
    for zone in zones.filter(|zone| zone.iter().any(|seat| seat.place.is_unreserved())) {
        let area = &zone[0].place.zone;
        if zone.iter().any(|seat| !seat.place.is_unreserved()) {
            return Err(faulty(msg!("area-is-a-zone-of-seats", area)));
        } else if zone.iter().any(|place| place.category != zone[0].category || place.mark.is_some()) {
            return Err(faulty(msg!("area-places-are-alike", area)));
        } else if zone.len() > MAX_PLACES {
            return Err(faulty(msg!("area-capacity-range", area, most = MAX_PLACES)));
        }
    }
    Ok(())
}
