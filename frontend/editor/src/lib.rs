//! The hall editor's view. What it does to a plan is in the crate `drafting`, and its page gives it its words.

mod bench;
mod controls;
mod figures;
mod keeping;
mod keys;
mod map;
mod panels;
mod pointer;
mod saving;

use bench::Bench;
use drafting::{Editor, page::Setup};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, prelude::wasm_bindgen};

#[wasm_bindgen(start)]
pub fn start() {
    let Some(place) = document().get_element_by_id("editor") else { return };
    let Ok(setup) = serde_json::from_str(&place.get_attribute("data-setup").unwrap_or_default()) else { return };
    let setup: &'static Setup = Box::leak(Box::new(setup));
    leptos::mount::mount_to(place.unchecked_into(), move || view(Bench::new(setup))).forget();
}

fn view(bench: Bench) -> impl IntoView {
    let words = &bench.setup.words.bar;
    let history = move |label: &'static str, is_possible: fn(&Editor) -> bool, step: fn(&mut Editor)| {
        let is_idle = move || (!bench.editor.with(is_possible)).then_some("true");
        view! { <button class="button" aria-disabled=is_idle on:click=move |_| bench.change(step)>{label}</button> }
    };
    let refusal = move || bench.refusal.get().map(|refusal| view! { <p class="notice bad">{refusal}</p> });
    view! {
        {keeping::restore(bench)}
        <div class="workbench editor" on:keydown=move |event| keys::anywhere(bench, &event)>
            <div class="form stays">
                <div class="editor-buttons">
                    {history(&words.undo, Editor::can_undo, Editor::undo)}
                    {history(&words.redo, Editor::can_redo, Editor::redo)}
                    {saving::view(bench)}
                </div>
                {map::view(bench)}
            </div>
            {panels::view(bench)}
        </div>
        <div class="editor-refusal" role="alert">{refusal}</div>
    }
}
