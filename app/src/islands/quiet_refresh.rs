//! Takes over from a page's `Refresh` header, because a reload sends a screen reader back to the top.
//! Until it wakes, and in a browser that cannot cancel a navigation, the header does the work.
//! A page with a form has no such header, which would wipe the form, and says how often to ask instead.

use std::time::Duration;

use gloo_net::http::Request;
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{Element, Event, EventTarget, RequestRedirect, js_sys::Reflect};

use super::{dom, swap};

const AFTER_NO_ANSWER_SECONDS: u64 = 8;

/// Renews the inside of the page's `#news`, and reloads only when its `data-stage` changes.
/// `every` is in seconds, for a page that has no `Refresh` header.
#[island]
pub fn QuietRefresh(every: Option<u64>) -> impl IntoView {
    let has_taken_over = StoredValue::new(false);
    let take_over = move |event: Event| {
        let destination = property(&property(&event, "destination"), "url").as_string().unwrap_or_default();
        let is_the_refresh = ["userInitiated", "formData"].iter().all(|name| property(&event, name).is_falsy())
            && destination.split('#').next() == Some(&here());
        if is_the_refresh && event.cancelable() && !has_taken_over.get_value() {
            event.prevent_default();
            has_taken_over.set_value(true);
            ask_in(0, None);
        }
    };
    Effect::new(move || {
        if let Some(seconds) = every {
            ask_in(seconds, every);
        } else if let Some(navigation) = property(&window(), "navigation").dyn_ref::<EventTarget>() {
            let listener = Closure::<dyn Fn(Event)>::new(take_over).into_js_value();
            let _ = navigation.add_event_listener_with_callback("navigate", listener.unchecked_ref());
        }
    });
}

fn ask_in(seconds: u64, every: Option<u64>) {
    let ask = async move {
        // Only a page with the header has a place to keep while nobody looks.
        if every.is_some() && document().hidden() {
            return ask_in(1, every);
        }
        match renew(every).await {
            Some(seconds) => ask_in(seconds, every),
            None => drop(window().location().reload()),
        }
    };
    set_timeout(|| spawn_local(ask), Duration::from_secs(seconds));
}

/// When to ask again, or None if the page must be loaded afresh.
async fn renew(every: Option<u64>) -> Option<u64> {
    let Ok(answer) = Request::get(&here()).redirect(RequestRedirect::Manual).send().await else {
        return Some(AFTER_NO_ANSWER_SECONDS);
    };
    if answer.status() == 429 || answer.status() >= 500 {
        return Some(AFTER_NO_ANSWER_SECONDS);
    }
    let seconds = every.or_else(|| answer.headers().get("refresh")?.parse().ok())?;
    let (old, new) = (document().document_element()?, swap::parse(&answer.text().await.ok()?)?.document_element()?);
    let stage = |page| dom::first::<Element>(page, "[data-stage]")?.get_attribute("data-stage");
    if stage(&old) != stage(&new) {
        return None;
    }
    // Even the same words, set again, would be read out again.
    if let [Some(old), Some(new)] = [&old, &new].map(|page| dom::first::<Element>(page, "#news"))
        && old.text_content() != new.text_content()
    {
        old.set_inner_html(&new.inner_html());
    }
    Some(seconds)
}

/// Without the fragment.
fn here() -> String {
    window().location().href().unwrap_or_default().split('#').take(1).collect()
}

/// web-sys does not have the Navigation API yet.
fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}
