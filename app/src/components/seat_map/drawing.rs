//! A plan's geometry as ready-made markup, cached by the hall's revision.

use std::sync::{Arc, LazyLock};

use base::ids::HallId;
use html_escape::encode_double_quoted_attribute as escaped;
use moka::future::Cache;
use ticketing::halls::{Category, Layout, MAX_SEATS, Plan, Seat, geometry};

use super::{
    backdrop,
    frame::Frame,
    overview, palette,
    sections::{self, Rows},
};

pub struct Drawing {
    /// CSS that gives each category its colour.
    pub(super) colors: String,
    /// One, unless the hall is large.
    pub(super) sections: Vec<Section>,
    pub(super) overview: Option<Sheet>,
    seat_count: usize,
}

pub(super) struct Section {
    pub name: String,
    pub sheet: Sheet,
    pub rows: Vec<Row>,
}

/// What lies under the seats, and the CSS that sizes it and puts them in place.
pub(super) struct Sheet {
    pub style: String,
    pub svg: String,
}

pub(super) struct Row {
    pub opening_tag: String,
    pub seats: Vec<DrawnSeat>,
}

/// Its text is already escaped.
pub(super) struct DrawnSeat {
    pub position: usize,
    pub attributes: String,
    pub classes: String,
    pub place: String,
}

static DRAWINGS: LazyLock<Cache<(HallId, i32), Arc<Drawing>>> = LazyLock::new(|| {
    Cache::builder()
        .weigher(|_, drawing: &Arc<Drawing>| drawing.seat_count as u32)
        .max_capacity(2 * MAX_SEATS as u64)
        .build()
});

impl Drawing {
    pub async fn of(layout: &Layout) -> Arc<Self> {
        DRAWINGS.get_with((layout.hall, layout.revision), async { Arc::new(Self::new(&layout.plan)) }).await
    }

    pub fn new(plan: &Plan) -> Self {
        let pitch = geometry::pitch(plan.seats());
        let parts = sections::split(plan.seats());
        let is_large = parts.len() > 1;
        Self {
            colors: (palette::swatches(plan).enumerate())
                .map(|(index, (fill, ink))| format!(".c{index}{{--seat:{fill};--on-seat:{ink}}}"))
                .collect(),
            overview: is_large.then(|| overview::draw(plan, &parts, pitch)),
            sections: parts.into_iter().map(|(name, rows)| section(plan, name, &rows, pitch, !is_large)).collect(),
            seat_count: plan.seats().len(),
        }
    }
}

fn section(plan: &Plan, name: String, rows: &Rows, pitch: f64, whole_hall: bool) -> Section {
    let seats = plan.seats();
    let shapes = if whole_hall { plan.shapes() } else { &[] };
    let positions = || rows.iter().flatten().copied();
    let frame = Frame::around(positions().map(|position| seats[position].at), shapes, pitch);
    let placing = positions().map(|position| format!("#s{position}{{{}}}", frame.place(seats[position].at)));
    let sheet = Sheet {
        style: frame.style() + &placing.collect::<String>(),
        svg: frame.svg(&(backdrop::shapes(shapes, pitch) + &backdrop::labels(seats, rows, shapes, pitch))),
    };
    let rows = rows.iter().filter_map(|row| {
        let place = &seats[*row.first()?].place;
        Some(Row {
            opening_tag: format!(r#"<div data-row="{} {}">"#, escaped(&place.zone), escaped(&place.row)),
            seats: row.iter().map(|&position| drawn(position, &seats[position], plan.categories())).collect(),
        })
    });
    Section { name, sheet, rows: rows.collect() }
}

fn drawn(position: usize, seat: &Seat, categories: &[Category]) -> DrawnSeat {
    let category = categories.iter().position(|category| category.name == seat.category).unwrap_or(0);
    // Some plans number row 7 as 7-1, 7-2. The row is written at its ends, so the seat omits it.
    let number = &seat.place.number;
    let short = number.strip_prefix(&format!("{}-", seat.place.row)).unwrap_or(number);
    let (mark_class, mark_words) = match seat.mark {
        Some(mark) => (format!(" {}", mark.code()), format!(", {}", mark.label().to_lowercase())),
        None => Default::default(),
    };
    let long = if short.len() > 3 { " long" } else { "" };
    DrawnSeat {
        position,
        attributes: format!(r#"id="s{position}" data-n="{}""#, escaped(short)),
        classes: format!("seat c{category}{mark_class}{long}"),
        place: format!("{}{mark_words}", escaped(&seat.place.to_string())),
    }
}
