//! Keeps a form's preview up to date as the form is filled in. The server draws it, as it does when
//! the form's own preview button is pressed.

use std::time::Duration;

use leptos::{ev, html, prelude::*, task::spawn_local};
use web_sys::{Element, HtmlFormElement};

use super::{dom, swap};

#[island]
pub fn LivePreview(children: Children) -> impl IntoView {
    let preview = NodeRef::<html::Div>::new();
    // Counts edits, so that only the answer to the last is shown.
    let edits = StoredValue::new(0_u32);
    // A control inside the preview changes only its heading. Redrawing the rest would take the focus from it.
    let is_all_stale = StoredValue::new(true);
    let refresh = move |edit: u32| async move {
        let preview = preview.get_untracked().filter(|_| edits.get_value() == edit)?;
        let form: HtmlFormElement = dom::closest(&preview, "form")?;
        let html = swap::fetch_part(&form, "do=preview", "preview").await?;
        if edits.get_value() != edit {
            return None;
        }
        if is_all_stale.get_value() {
            preview.set_inner_html(&html);
        } else {
            let heading = swap::parse(&html)?.query_selector("h2").ok()??.inner_html();
            dom::first::<Element>(&preview, "h2")?.set_inner_html(&heading);
        }
        is_all_stale.set_value(false);
        Some(())
    };
    let schedule = move || {
        edits.update_value(|count| *count += 1);
        let edit = edits.get_value();
        set_timeout(
            move || spawn_local(async move { refresh(edit).await.unwrap_or_default() }),
            Duration::from_millis(200),
        );
    };
    Effect::new(move || {
        // The form may have been typed in before the wasm arrived.
        schedule();
        window_event_listener(ev::input, move |event| {
            if dom::target::<Element>(&event, "#preview").is_none() {
                is_all_stale.set_value(true);
            }
            schedule();
        });
    });
    view! {
        <div id="preview" node_ref=preview>
            {children()}
        </div>
    }
}
