//! What a plan's map is made of, rendered once for each layout and language.

use std::sync::{Arc, LazyLock};

use base::messages::Language;
use leptos::prelude::*;
use moka::future::Cache;
use ticketing::halls::{Layout, LayoutKey, MAX_SEATS, Plan, geometry, palette};

use super::{
    areas::DrawnArea,
    backdrop::{Labels, Shapes},
    frame::{Frame, Framed, Sheet},
    names, overview,
    rendered::Rendered,
    seat::DrawnSeat,
    sections::{self, Rows},
};
use crate::request::language;

pub struct Drawing {
    /// CSS that gives each category its colour.
    pub(super) colors: String,
    /// One, unless the hall is large.
    pub(super) sections: Vec<Section>,
    pub(super) overview: Option<Sheet>,
    pub(super) areas: Vec<DrawnArea>,
    seat_count: usize,
}

pub(super) struct Section {
    pub name: String,
    pub sheet: Sheet,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub name: String,
    pub seats: Vec<DrawnSeat>,
}

static DRAWINGS: LazyLock<Cache<(LayoutKey, Language), Arc<Drawing>>> = LazyLock::new(|| {
    Cache::builder()
        .weigher(|_, drawing: &Arc<Drawing>| drawing.seat_count as u32)
        .max_capacity(2 * MAX_SEATS as u64)
        .build()
});

impl Drawing {
    pub async fn of(layout: &Layout) -> Arc<Self> {
        DRAWINGS.get_with((layout.key, language::current()), async { Arc::new(Self::new(&layout.plan)) }).await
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
            areas: DrawnArea::all(plan, pitch),
            seat_count: plan.seats().len(),
        }
    }
}

fn section(plan: &Plan, name: String, rows: &Rows, pitch: f64, whole_hall: bool) -> Section {
    let seats = plan.seats();
    let shapes = if whole_hall { plan.shapes() } else { &[] };
    let positions = || rows.iter().flatten().copied();
    let (frame, areas) = match whole_hall {
        true => (Frame::around(seats.iter().map(|seat| seat.at), shapes, pitch), DrawnArea::all(plan, pitch)),
        false => (Frame::around(positions().map(|position| seats[position].at), shapes, pitch), Vec::new()),
    };
    let placing = positions().map(|position| format!("#s{position}{{{}}}", frame.place(seats[position].at)));
    let backdrop = view! {
        <Shapes shapes pitch />
        {areas.iter().map(DrawnArea::shape).collect_view()}
        <Labels seats rows shapes pitch />
    };
    let sheet = Sheet {
        style: frame.style() + &placing.collect::<String>(),
        svg: Rendered::of(view! { <Framed frame>{backdrop}</Framed> }),
        frame,
    };
    let rows = rows.iter().filter_map(|row| {
        let drawn = row.iter().map(|&position| DrawnSeat::new(position, &seats[position], plan.categories()));
        Some(Row { name: names::row(&seats[*row.first()?].place), seats: drawn.collect() })
    });
    Section { name, sheet, rows: rows.collect() }
}
