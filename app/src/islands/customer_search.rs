//! Shows the customers who match as the seller types, and fills the form's fields from the one that is picked. The
//! server draws the matches. Nothing here writes to the search box while it is typed in, so an input method is left alone.

use std::time::Duration;

use gloo_net::http::Request;
use leptos::{html, prelude::*, task::spawn_local};
use web_sys::{Document, Element, HtmlElement, HtmlInputElement, KeyboardEvent, MouseEvent};

use super::{dom, swap};

const PAUSE: Duration = Duration::from_millis(150);
const QUERY: &str = "[name=find]";
const STATUS: &str = "#customer-status";
const MATCHES: &str = "#customer-matches";
const CHOSEN: &str = "#customer-chosen";

/// `address` answers `?q=` with a page that has the status and the matches.
#[island]
pub fn CustomerSearch(address: String, no_answer: String, children: Children) -> impl IntoView {
    let element = NodeRef::<html::Div>::new();
    let (address, no_answer) = (StoredValue::new(address), StoredValue::new(no_answer));
    // Counts edits and picks, so that only the answer to the last edit is shown, and none after a pick.
    let turns = StoredValue::new(0_u32);
    let next_turn = move || {
        turns.update_value(|count| *count += 1);
        turns.get_value()
    };
    let refresh = move |turn: u32| async move {
        let finder = element.get_untracked().filter(|_| turns.get_value() == turn)?;
        let typed = dom::first::<HtmlInputElement>(&finder, QUERY)?.value();
        let answer = fetch(&address.get_value(), &typed).await;
        if turns.get_value() == turn && answer.and_then(|page| show(&finder, &page)).is_none() {
            dom::first::<Element>(&finder, MATCHES)?.set_inner_html("");
            dom::first::<Element>(&finder, STATUS)?.set_text_content(Some(&no_answer.get_value()));
        }
        Some(())
    };
    let search_in = move |pause| {
        let turn = next_turn();
        set_timeout(move || spawn_local(async move { refresh(turn).await.unwrap_or_default() }), pause);
    };
    let on_click = move |event: MouseEvent| {
        let (finder, button) = (element.get_untracked()?, dom::target::<HtmlElement>(&event, "button")?);
        event.prevent_default();
        if button.get_attribute("name")? != "look_up" {
            next_turn();
            return choose(&finder, &button);
        }
        if event.detail() == 0 && document().active_element()?.closest(".finder").ok()?.is_none() {
            return pass_enter_on(&finder);
        }
        search_in(Duration::ZERO);
        Some(())
    };
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        _ if event.is_composing() => None,
        "Enter" => {
            dom::target::<Element>(&event, QUERY)?;
            event.prevent_default();
            search_in(Duration::ZERO);
            Some(())
        }
        "ArrowDown" => move_focus(&*element.get_untracked()?, &event, 1),
        "ArrowUp" => move_focus(&*element.get_untracked()?, &event, -1),
        _ => None,
    };
    // It may have been typed in before the wasm arrived.
    Effect::new(move || {
        let query = element.get_untracked().and_then(|finder| dom::first::<HtmlInputElement>(&finder, QUERY));
        if query.is_some_and(|query| query.value() != query.default_value()) {
            search_in(Duration::ZERO);
        }
    });
    view! {
        <div
            class="finder"
            node_ref=element
            on:input=move |_| search_in(PAUSE)
            on:click=move |event| on_click(event).unwrap_or_default()
            on:keydown=move |event| on_key(event).unwrap_or_default()
        >
            {children()}
        </div>
    }
}

async fn fetch(address: &str, query: &str) -> Option<Document> {
    let answer = Request::get(address).query([("q", query)]).send().await.ok()?;
    swap::parse(&answer.text().await.ok()?)
}

fn show(finder: &Element, page: &Document) -> Option<()> {
    for part in [STATUS, MATCHES] {
        let (old, new) = (dom::first::<Element>(finder, part)?, page.query_selector(part).ok()??.inner_html());
        // The same again would take the focus from a match, and be read out again.
        if old.inner_html() != new {
            old.set_inner_html(&new);
        }
    }
    Some(())
}

/// The button that takes a pick back has no details, so it empties the fields.
fn choose(finder: &Element, button: &HtmlElement) -> Option<()> {
    let (form, item) = (dom::closest::<Element>(finder, "form")?, dom::closest::<Element>(button, "li")?);
    let field = |name: &str| dom::first::<HtmlInputElement>(&form, &format!("input[name={name}]"));
    for name in ["name", "reading", "phone", "email"] {
        if let Some(field) = field(name) {
            field.set_value(&button.get_attribute(&format!("data-{name}")).unwrap_or_default());
        }
    }
    let record = button.get_attribute("value").filter(|_| button.has_attribute("data-name"));
    field("record")?.set_value(record.as_deref().unwrap_or_default());
    field("find")?.set_value("");
    for part in [STATUS, MATCHES, CHOSEN] {
        dom::first::<Element>(finder, part)?.set_inner_html("");
    }
    if record.is_none() {
        return field("find")?.focus().ok();
    }
    dom::all::<HtmlElement>(&item, "button").iter().for_each(|button| button.set_hidden(!button.hidden()));
    dom::first::<Element>(&item, "[id]")?.remove_attribute("id").ok()?;
    dom::first::<Element>(finder, CHOSEN)?.append_child(&item).ok()?;
    field("name")?.focus().ok()
}

/// Enter in any field presses the form's first button, which may be the finder's. It was meant for the form's own.
fn pass_enter_on(finder: &Element) -> Option<()> {
    let form = dom::closest::<Element>(finder, "form")?;
    dom::first::<HtmlElement>(&form, "button:not([type=button], .finder *)").map(|button| button.click())
}

/// Between the search box and the matches.
fn move_focus(finder: &Element, event: &KeyboardEvent, by: isize) -> Option<()> {
    let stops = dom::all::<HtmlElement>(finder, &format!("{QUERY}, {MATCHES} [name=pick]"));
    let here = dom::target::<HtmlElement>(event, "input, button")?;
    let next = stops.get(stops.iter().position(|stop| *stop == here)?.checked_add_signed(by)?)?;
    event.prevent_default();
    next.focus().ok()
}
