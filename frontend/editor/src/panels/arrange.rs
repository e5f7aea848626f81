//! Moving, reshaping, copying and deleting the selection, without having to drag.

use drafting::{Edit, Point};
use leptos::prelude::*;

use crate::{
    bench::Bench,
    controls::{button, choice, group},
    keys::DIRECTIONS,
};

const STRETCH: f64 = 1.04;

pub fn view(bench: Bench) -> Vec<AnyView> {
    let words = &bench.setup.words.arrange;
    let stretch = |x, y| Edit::Stretch(Point { x, y });
    let reshapes = [
        Edit::Turn(-5.0),
        Edit::Turn(5.0),
        Edit::Bend(0.02),
        Edit::Bend(-0.02),
        stretch(STRETCH, 1.0),
        stretch(STRETCH.recip(), 1.0),
        stretch(1.0, STRETCH),
        stretch(1.0, STRETCH.recip()),
    ];
    let moves = words.moves.iter().zip(DIRECTIONS).map(|(label, towards)| button(label, move || bench.nudge(towards)));
    let reshapes =
        words.reshapes.iter().zip(reshapes).map(|(label, edit)| button(label, move || bench.apply(edit.clone())));
    let others = vec![
        button(&words.copy_behind, move || bench.add(Edit::CopyBehind)),
        button(&words.copy_across, move || bench.add(Edit::CopyAcross)),
        button(&words.aisle, move || bench.apply(Edit::OpenAisle)),
        button(&words.delete, move || bench.apply(Edit::Delete)),
    ];
    vec![
        group("editor-fields", moves.collect()),
        choice(&words.step, bench.step, [1.0, 0.5, 0.1].into_iter().zip(&words.steps)),
        group("editor-fields", others),
        group("editor-fields", reshapes.collect()),
    ]
}
