//! Puts a text on the clipboard.

use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen_futures::JsFuture;

#[island]
pub fn CopyButton(text: String, label: String, done: String, failed: String) -> impl IntoView {
    let label = RwSignal::new(label);
    let copy = move |_| {
        // Browsers have no clipboard for a page on plain http.
        let writing = window().is_secure_context().then(|| window().navigator().clipboard().write_text(&text));
        let (done, failed) = (done.clone(), failed.clone());
        spawn_local(async move {
            let copied = match writing {
                Some(writing) => JsFuture::from(writing).await.is_ok(),
                None => false,
            };
            label.set(if copied { done } else { failed });
        });
    };
    view! {
        <button type="button" class="button primary needs-script" aria-live="polite" on:click=copy>
            {label}
        </button>
    }
}
