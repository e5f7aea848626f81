//! Unreserved areas. An area is a zone whose seats have no row, so its places have stock as seats do.

use std::{collections::HashSet, ops::Range};

use base::{Error, Result, error::Refusal, ids::SeatId, messages::Language, msg, text};

use super::{
    Layout, Place, Plan, Point, Seat, Shape, geometry,
    plan::{MAX_NAME, MAX_PLACES, MAX_SEATS, MAX_ZONES, at_most},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub name: String,
    pub category: String,
    pub capacity: usize,
    /// The top left and the bottom right of its shape. None: where it is now, or else behind everything.
    pub corners: Option<(Point, Point)>,
}

impl Area {
    pub fn new(name: &str, category: &str, capacity: usize) -> Result<Self> {
        let name = text::line("name", &text::narrow(name), MAX_NAME)?;
        let category = text::line("category", &text::narrow(category), MAX_NAME)?;
        if !(1..=MAX_PLACES).contains(&capacity) {
            return Err(Error::invalid("capacity", msg!("area-capacity-range", area = name, most = MAX_PLACES)));
        }
        Ok(Self { name, category, capacity, corners: None })
    }

    /// Its places as a plan holds them, spread between two corners.
    pub fn places(&self, corners: (Point, Point)) -> impl Iterator<Item = Seat> {
        spread(self.capacity, corners).zip(1_usize..).map(|(at, number)| Seat {
            place: Place::new(self.name.clone(), String::new(), number.to_string()),
            category: self.category.clone(),
            mark: None,
            at,
        })
    }
}

/// A grid whose first and last points are the corners, so that a plan needs nothing else to keep an area's shape.
pub(crate) fn spread(count: usize, (low, high): (Point, Point)) -> impl Iterator<Item = Point> {
    let columns = count.isqrt().max(2);
    let last_row = (count.saturating_sub(1) / columns).max(1);
    (0..count).map(move |index| {
        let (column, row) =
            if index + 1 == count { (columns - 1, last_row) } else { (index % columns, index / columns) };
        Point {
            x: low.x + (high.x - low.x) * column as f64 / (columns - 1) as f64,
            y: low.y + (high.y - low.y) * row as f64 / last_row as f64,
        }
    })
}

impl Plan {
    /// A hall of areas alone. Its stage is captioned in `language`.
    pub fn of_areas(areas: &[Area], language: Language) -> Result<Self> {
        at_most(areas.len(), MAX_ZONES, "zones")?;
        let (mut seats, mut names) = (Vec::new(), HashSet::new());
        for area in areas {
            if !names.insert(&area.name) {
                return Err(Error::invalid("name", msg!("area-named-twice", area = area.name)));
            }
            at_most(seats.len() + area.capacity, MAX_SEATS, "seats")?;
            seats.extend(area.places(area.corners.unwrap_or_else(|| behind(&seats))));
        }
        Self::new(seats, &[], vec![Shape::stage(Point::default(), 240.0, 70.0, language.say(msg!("plan-stage")))])
    }

    /// Adds the area, or changes the one of that name. With a capacity of 0, removes it.
    pub fn with_area(&self, area: &Area) -> Result<Self> {
        let mut seats = self.seats.clone();
        let start = seats.iter().position(|seat| seat.place.zone == area.name).unwrap_or(seats.len());
        let old = start..start + seats[start..].iter().take_while(|seat| seat.place.zone == area.name).count();
        let corners = match &seats[old.clone()] {
            [] => behind(&seats),
            [first, ..] if !first.place.is_unreserved() => {
                return Err(Error::invalid("name", msg!("area-is-a-zone-of-seats", area = area.name)));
            }
            places => geometry::bounds(places.iter().map(|place| place.at)),
        };
        seats.splice(old, area.places(area.corners.unwrap_or(corners)));
        Self::new(seats, &self.categories, self.shapes.clone())
    }

    /// Each with the positions of its places.
    pub fn areas(&self) -> impl Iterator<Item = (Area, Range<usize>)> {
        let mut end = 0;
        self.seats.chunk_by(|a, b| a.place.zone == b.place.zone).filter_map(move |zone| {
            end += zone.len();
            let Seat { place, category, .. } = zone.first().filter(|first| first.place.is_unreserved())?;
            let corners = Some(geometry::bounds(zone.iter().map(|place| place.at)));
            let area = Area { name: place.zone.clone(), category: category.clone(), capacity: zone.len(), corners };
            Some((area, end - zone.len()..end))
        })
    }

    /// False for a hall of areas alone.
    pub fn has_seats(&self) -> bool {
        self.seats.iter().any(|seat| !seat.place.is_unreserved())
    }

    /// Gives its places the hidden numbers that they had in `old`. Of an area that shrinks, those `in_use` stay.
    pub(crate) fn keeping_places(mut self, old: &Layout, in_use: &HashSet<SeatId>) -> Result<Self> {
        for (area, positions) in Vec::from_iter(self.areas()) {
            let (used, spare): (Vec<SeatId>, Vec<_>) =
                old.places(&area.name).iter().partition(|id| in_use.contains(id));
            if used.len() > area.capacity {
                return Err(Refusal::SeatsSold.because(msg!("area-is-in-use", area = area.name, count = used.len())));
            }
            let had = used.into_iter().chain(spare).filter_map(|id| Some(old.seat(id)?.place.number.clone()));
            let mut seen = HashSet::new();
            let numbers = had.chain((1_usize..).map(|number| number.to_string())).filter(|it| seen.insert(it.clone()));
            let mut numbers: Vec<_> = numbers.take(area.capacity).collect();
            numbers.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
            for (seat, number) in self.seats[positions].iter_mut().zip(numbers) {
                seat.place.number = number;
            }
        }
        Ok(self)
    }
}

/// As wide as the seats that there are, and a few rows deep.
fn behind(seats: &[Seat]) -> (Point, Point) {
    if seats.is_empty() {
        return (Point { x: -135.0, y: 60.0 }, Point { x: 135.0, y: 150.0 });
    }
    let ((low, high), pitch) = (geometry::bounds(seats.iter().map(|seat| seat.at)), geometry::pitch(seats));
    let (middle, half) = (low.x.midpoint(high.x), ((high.x - low.x) / 2.0).max(3.0 * pitch));
    let front = high.y + 2.5 * pitch;
    (Point { x: middle - half, y: front }, Point { x: middle + half, y: front + (half / 3.0).max(2.0 * pitch) })
}

impl Layout {
    /// Each with its places.
    pub fn areas(&self) -> impl Iterator<Item = (&Area, &[SeatId])> {
        self.areas.iter().map(|(area, positions)| (area, &self.ids()[positions.clone()]))
    }

    /// Empty if there is no such area.
    pub fn places(&self, area: &str) -> &[SeatId] {
        self.areas().find(|(each, _)| each.name == area).map_or(&[], |(_, places)| places)
    }

    /// How an order asks for `count` places. It gets any that are free instead, so the same wish is the same request.
    pub fn name_places(&self, area: &str, count: usize) -> Result<&[SeatId]> {
        match self.places(area) {
            [] => Err(Error::invalid("area", msg!("area-unknown", area = format!("{area:.MAX_NAME$}")))),
            places => places
                .get(..count)
                .ok_or_else(|| Refusal::SoldOut.because(msg!("area-is-too-small", area, count = places.len()))),
        }
    }

    pub fn is_place(&self, id: SeatId) -> bool {
        self.seat(id).is_some_and(|seat| seat.place.is_unreserved())
    }

    /// `seats`, and every place of an area that has one among them.
    pub(crate) fn with_whole_areas(&self, seats: &[SeatId]) -> HashSet<SeatId> {
        let mut all = HashSet::from_iter(seats.iter().copied());
        for (_, places) in self.areas() {
            if places.iter().any(|place| all.contains(place)) {
                all.extend(places);
            }
        }
        all
    }
}
