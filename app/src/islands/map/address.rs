//! Keeps a customer's choice in the page's address, so that it outlasts a reload, Back, and any link that leads back.

use leptos::{ev, prelude::*};
use wasm_bindgen::JsValue;
use web_sys::{Element, HtmlInputElement, UrlSearchParams};

use crate::islands::{areas, dom};

/// The rest of a query is an earlier way of asking for seats, which the ticks replace.
const KEPT: [&str; 2] = ["section", "via"];

pub fn follow_the_choice(form: Element) {
    let is_changed = |seat: &HtmlInputElement| seat.checked() != seat.default_checked();
    let is_ticked_before_waking = dom::all(&form, "input.seat").iter().any(is_changed);
    let follow = move || of_the_choice(&form).and_then(|address| replace(&address));
    if is_ticked_before_waking {
        follow();
    }
    window_event_listener(ev::change, move |event| {
        if dom::target::<Element>(&event, ".seat, .area").is_some() {
            follow();
        }
    });
}

/// The path and query that draw this map with what is ticked now.
pub fn of_the_choice(form: &Element) -> Option<String> {
    let location = window().location();
    let (old, new) = (UrlSearchParams::new_with_str(&location.search().ok()?).ok()?, UrlSearchParams::new().ok()?);
    let seats: Vec<_> =
        dom::all(form, ".seat:checked").iter().map(HtmlInputElement::value).chain(areas::picked(form)).collect();
    new.set("seats", &seats.join("."));
    for name in KEPT {
        if let Some(value) = old.get(name).filter(|value| !value.is_empty()) {
            new.set(name, &value);
        }
    }
    Some(format!("{}?{}", location.pathname().ok()?, String::from(new.to_string())))
}

pub fn replace(address: &str) -> Option<()> {
    for link in dom::all::<Element>(&document().document_element()?, "a[href*='?next=']") {
        let href = link.get_attribute("href")?;
        let (page, query) = href.split_once('?')?;
        let query = UrlSearchParams::new_with_str(query).ok()?;
        query.set("next", address);
        link.set_attribute("href", &format!("{page}?{}", String::from(query.to_string()))).ok()?;
    }
    window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(address)).ok()
}
