//! Keeps the review page up to date with its controls. The server draws it, as it does for the Update button.

use gloo_net::http::Request;
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::JsValue;
use web_sys::{Element, HtmlFormElement};

use crate::islands::{dom, swap};

#[derive(Clone, Copy)]
pub struct Follower {
    /// Counts changes, so that only the answer to the last is shown.
    changes: StoredValue<u32>,
    /// While it is, the Update button is hidden.
    pub is_working: RwSignal<bool>,
}

impl Follower {
    pub fn asleep() -> Self {
        Self { changes: StoredValue::new(0), is_working: RwSignal::new(false) }
    }

    pub fn wake(self, form: HtmlFormElement) {
        self.is_working.set(true);
        // Something may have been picked before the wasm arrived.
        let picked = "option:checked:not([selected], :first-child), option[selected]:not(:checked), \
                      [type=radio]:checked:not([checked])";
        if dom::first::<Element>(&form, picked).is_some() {
            self.follow(form);
        }
    }

    pub fn follow(self, form: HtmlFormElement) {
        self.changes.update_value(|count| *count += 1);
        let change = self.changes.get_value();
        spawn_local(async move {
            let page = fetch(&form).await;
            if self.changes.get_value() == change {
                self.is_working.set(page.and_then(|page| show(&page)).is_some());
            }
        });
    }
}

async fn fetch(form: &HtmlFormElement) -> Option<Element> {
    // Answers change nothing on the page, and can be private.
    let fields = swap::fields(form)?;
    let picks: Vec<_> = fields.split('&').filter(|field| !field.starts_with("answers")).collect();
    let address = format!("{}?{}", window().location().pathname().ok()?, picks.join("&"));
    swap::parse(&Request::get(&address).send().await.ok()?.text().await.ok()?)?.document_element()
}

/// None, with nothing changed, unless `new` is about the same hold.
fn show(new: &Element) -> Option<()> {
    let old = document().document_element()?;
    let value =
        |page: &Element, name: &str| dom::first::<Element>(page, &format!("[name={name}]"))?.get_attribute("value");
    if value(new, "key")? != value(&old, "key")? {
        return None;
    }
    for part in dom::all::<Element>(&old, "[data-follows]:not(:focus-within)") {
        let html = dom::first::<Element>(new, &format!("#{}", part.id())).map(|part| part.inner_html());
        let html = html.unwrap_or_default();
        if part.inner_html() != html {
            part.set_inner_html(&html);
        }
    }
    window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(&value(new, "shown")?)).ok()
}
