//! The keyboard. The map is one tab stop, with a cursor inside.

use drafting::{Edit, Editor, Point};
use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent};

use crate::bench::Bench;

/// Left, right, up and down.
pub const DIRECTIONS: [Point; 4] =
    [Point { x: -1.0, y: 0.0 }, Point { x: 1.0, y: 0.0 }, Point { x: 0.0, y: -1.0 }, Point { x: 0.0, y: 1.0 }];
const ARROWS: [&str; 4] = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

/// Except where text is typed, which has an undo of its own, and while the draft is being reviewed.
pub fn anywhere(bench: Bench, event: &KeyboardEvent) {
    if !is_command(event) || matches!(event_target::<Element>(event).closest("input, dialog"), Ok(Some(_))) {
        return;
    }
    match event.key().to_lowercase().as_str() {
        "z" if !event.shift_key() => bench.change(Editor::undo),
        "z" | "y" => bench.change(Editor::redo),
        _ => return,
    }
    event.prevent_default();
}

pub fn on_the_map(bench: Bench, event: &KeyboardEvent) {
    let key = event.key();
    let direction = ARROWS.into_iter().zip(DIRECTIONS).find(|(arrow, _)| *arrow == key).map(|(_, towards)| towards);
    match (key.as_str(), direction) {
        (_, Some(direction)) if event.alt_key() => bench.nudge(direction),
        (_, Some(direction)) => walk(bench, direction, event.shift_key()),
        (" " | "Enter", _) => bench.select(bench.cursor.get(), Editor::toggle),
        ("Escape", _) => bench.select([], Editor::select),
        ("Delete" | "Backspace", _) => bench.apply(Edit::Delete),
        ("a", _) if is_command(event) => bench.select_all(),
        ("d", _) if is_command(event) => bench.add(Edit::CopyBehind),
        ("+" | "=", _) if !is_command(event) => bench.zoom(1.5),
        ("-", _) if !is_command(event) => bench.zoom(1.0 / 1.5),
        _ => return,
    }
    event.prevent_default();
}

fn is_command(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key()
}

/// The first step is to what is selected, or else to the first seat.
fn walk(bench: Bench, direction: Point, selects: bool) {
    let from = bench.cursor.get();
    let to = bench.editor.with(|editor| match from {
        Some(from) => editor.draft().neighbour(from, direction),
        None => editor.selection().first().copied().or(editor.draft().pieces().next()),
    });
    let Some(to) = to else { return };
    bench.cursor.set(Some(to));
    bench.camera.update(|camera| camera.reveal(bench.draft(|draft| draft.middle([to])), bench.screen().1));
    if selects {
        bench.select(from.into_iter().chain([to]), Editor::select_too);
    }
}
