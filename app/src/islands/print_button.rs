//! Opens the browser's print dialogue.

use leptos::prelude::*;

#[island]
pub fn PrintButton(label: String) -> impl IntoView {
    view! {
        <button type="button" class="button needs-script" on:click=|_| drop(window().print())>
            {label}
        </button>
    }
}
