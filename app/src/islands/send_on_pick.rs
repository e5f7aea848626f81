//! A select whose choice the page follows at once.

use leptos::{html, prelude::*};
use web_sys::{Element, HtmlElement};

use super::dom;

/// The children are a select and the button that sends it.
#[island]
pub fn SendOnPick(children: Children) -> impl IntoView {
    let element = NodeRef::<html::Div>::new();
    let send = move || {
        let element = element.get_untracked()?;
        dom::first::<Element>(&element, "option:checked:not([selected])")?;
        dom::first::<HtmlElement>(&element, "button").map(|button| button.click())
    };
    // It may have been picked before the wasm arrived.
    Effect::new(move || send().unwrap_or_default());
    view! {
        <div class="inline search" node_ref=element on:change=move |_| send().unwrap_or_default()>
            {children()}
        </div>
    }
}
