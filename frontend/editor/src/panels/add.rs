//! Adding a block of rows, or words.

use drafting::{Edit, Numbering, Zone, page::Setup};
use leptos::prelude::*;

use crate::{
    bench::Bench,
    controls::{button, choice, digits, form, group, hint, narrow, number, text},
};

/// As it is typed. A row that is drawn by dragging is made from it too.
#[derive(Clone, Copy)]
pub struct RowsForm {
    zone: RwSignal<String>,
    category: RwSignal<String>,
    rows: RwSignal<String>,
    seats: RwSignal<String>,
    widening: RwSignal<String>,
    aisles: RwSignal<String>,
    curve: RwSignal<String>,
    first_row: RwSignal<String>,
    numbering: RwSignal<Numbering>,
}

impl RowsForm {
    pub fn new(Setup { draft, words, .. }: &Setup) -> Self {
        let (typed, last) = (|text: &str| RwSignal::new(text.to_owned()), draft.seats.last());
        Self {
            zone: typed(last.map_or(&words.add.usual_zone, |seat| &seat.zone)),
            category: typed(last.map_or(&words.add.usual_category, |seat| &seat.category)),
            rows: typed("10"),
            seats: typed("20"),
            widening: typed("0"),
            aisles: typed(""),
            curve: typed("0"),
            first_row: typed(""),
            numbering: RwSignal::default(),
        }
    }

    /// Whether the edit was done. The next one then counts its rows on from there.
    pub fn send(self, bench: Bench, edit: impl FnOnce(Zone, String) -> Edit) -> bool {
        let is_done = bench.attempt(self.read(bench).map(|zone| edit(zone, narrow(&self.first_row.get()))));
        if is_done {
            self.first_row.set(String::new());
        }
        is_done
    }

    fn read(self, bench: Bench) -> Result<Zone, String> {
        let (aisles, read) = (narrow(&self.aisles.get()), |typed: RwSignal<String>| number(bench, &typed.get()));
        let aisles = aisles.split([',', ' ', '、']).filter(|part| !part.is_empty());
        Ok(Zone {
            name: self.zone.get(),
            category: self.category.get(),
            rows: read(self.rows)?,
            seats_per_row: read(self.seats)?,
            widening: read(self.widening)?,
            aisles: aisles.map(|part| number(bench, part)).collect::<Result<_, _>>()?,
            curve: read(self.curve)?,
            numbering: self.numbering.get(),
            ..Zone::default()
        })
    }
}

pub fn numbering(bench: Bench, label: &'static str, chosen: RwSignal<Numbering>) -> AnyView {
    let ways = [Numbering::LeftToRight, Numbering::RightToLeft, Numbering::OddLeft, Numbering::OddRight];
    choice(label, chosen, ways.into_iter().zip(&bench.setup.words.add.numberings))
}

pub fn view(bench: Bench) -> Vec<AnyView> {
    let (words, rows, caption) = (&bench.setup.words.add, bench.rows, RwSignal::new(String::new()));
    let fields = vec![
        text(&words.zone, rows.zone),
        text(&words.category, rows.category),
        digits(&words.rows, rows.rows),
        digits(&words.seats, rows.seats),
        text(&words.first_row, rows.first_row),
        text(&words.aisles, rows.aisles),
        digits(&words.curve, rows.curve),
        digits(&words.widening, rows.widening),
    ];
    let fields = vec![group("editor-fields", fields), numbering(bench, &words.numbering, rows.numbering)];
    let add_words = move |is_boxed| move || bench.add(Edit::AddWords { text: caption.get(), is_boxed });
    vec![
        form("form", fields, &words.add_rows, move || {
            if rows.send(bench, |zone, first_row| Edit::AddRows { zone, first_row }) {
                bench.fit();
            }
        }),
        hint(&words.hint),
        text(&words.text, caption),
        group(
            "editor-fields",
            vec![button(&words.add_box, add_words(true)), button(&words.add_words, add_words(false))],
        ),
    ]
}
