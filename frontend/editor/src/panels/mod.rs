//! The tools beside the map, one panel at a time.

mod add;
mod arrange;
mod name;
mod paint;
mod trace;

pub use add::RowsForm;
use leptos::prelude::*;
pub use trace::Picture;

use crate::bench::Bench;

pub fn view(bench: Bench) -> AnyView {
    let shown = RwSignal::new(0);
    let tabs = bench.setup.words.tabs.iter().enumerate().map(|(index, name)| {
        let is_pressed = move || (shown.get() == index).to_string();
        view! { <button aria-pressed=is_pressed on:click=move |_| shown.set(index)>{name.as_str()}</button> }
    });
    let panels = [add::view, arrange::view, name::view, paint::view, trace::view].into_iter().enumerate();
    let panels = panels.map(|(index, panel)| {
        let is_hidden = move || shown.get() != index;
        view! { <div class="form" hidden=is_hidden>{panel(bench)}</div> }
    });
    let (tabs, panels) = (tabs.collect_view(), panels.collect_view());
    view! { <div class="card form"><div class="editor-tabs">{tabs}</div>{panels}</div> }.into_any()
}
