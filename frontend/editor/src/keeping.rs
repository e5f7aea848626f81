//! Unsaved work is kept in the browser, by the page's address. Where it cannot be, leaving the page asks first.

use drafting::Draft;
use leptos::{ev, prelude::*};
use web_sys::Storage;

use crate::{bench::Bench, controls::button};

pub fn keep(bench: Bench) {
    if let Some((storage, key)) = shelf() {
        _ = match unsaved(bench) {
            Some(draft) => storage.set_item(&key, &draft),
            None => storage.remove_item(&key),
        };
    }
}

/// Takes up the work that was left, and says so.
pub fn restore(bench: Bench) -> AnyView {
    // The browser may be full, or another tab may have put its own draft there.
    window_event_listener(ev::beforeunload, move |event| {
        if unsaved(bench).is_some_and(|draft| Some(draft) != kept()) {
            event.prevent_default();
        }
    });
    let Some(draft) = kept().and_then(|kept| serde_json::from_str::<Draft>(&kept).ok()) else { return ().into_any() };
    let words = &bench.setup.words.bar;
    let news = if draft.revision == bench.setup.draft.revision { &words.restored } else { &words.restored_but_stale };
    bench.editor.update(|editor| editor.replace(draft));

    let is_discarded = RwSignal::new(false);
    let discard = button(&words.discard, move || {
        forget(bench);
        bench.fit();
        is_discarded.set(true);
    });
    view! { <div class="notice info" hidden=move || is_discarded.get()>{news.as_str()}{discard}</div> }.into_any()
}

/// Goes back to the plan that the page came with. Undo still brings the draft back.
pub fn forget(bench: Bench) {
    bench.change(|editor| editor.replace(bench.setup.draft.clone()));
}

fn unsaved(bench: Bench) -> Option<String> {
    bench.draft(|draft| serde_json::to_string(Some(draft).filter(|&draft| *draft != bench.setup.draft)?).ok())
}

fn kept() -> Option<String> {
    shelf().and_then(|(storage, key)| storage.get_item(&key).ok()?)
}

fn shelf() -> Option<(Storage, String)> {
    Some((window().local_storage().ok()??, window().location().pathname().ok()?))
}
