//! A link to a file that the browser saves.

use leptos::prelude::*;

/// It opens a tab, which closes when the file comes and stays to show a refusal. Followed in this tab, it would stop
/// the page from loading any further, and leave it cut short and without its islands.
#[component]
pub fn FileLink(#[prop(into)] href: String, children: Children) -> impl IntoView {
    view! { <a class="button" href=href target="_blank">{children()}</a> }
}
