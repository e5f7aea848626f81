//! Giving the selected seats their zone, row labels and numbers.

use drafting::Edit;
use leptos::prelude::*;

use super::add::numbering;
use crate::{
    bench::Bench,
    controls::{digits, form, hint, narrow, number, text},
};

pub fn view(bench: Bench) -> Vec<AnyView> {
    let words = &bench.setup.words.name;
    let [zone, first_row, first] = ["", "", "1"].map(|typed| RwSignal::new(typed.to_owned()));
    let way = RwSignal::default();
    let numbers = vec![numbering(bench, &words.numbering, way), digits(&words.first_number, first)];
    vec![
        hint(&words.hint),
        form("form", numbers, &words.renumber, move || {
            bench.attempt(number(bench, &first.get()).map(|first| Edit::Renumber { numbering: way.get(), first }));
        }),
        form("inline", vec![text(&words.first_row, first_row)], &words.label_rows, move || {
            bench.apply(Edit::LabelRows { first_row: narrow(&first_row.get()) });
        }),
        form("inline", vec![text(&words.zone, zone)], &words.set_zone, move || bench.apply(Edit::SetZone(zone.get()))),
    ]
}
