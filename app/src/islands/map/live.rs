//! Keeps a seat map up to date from the performance's live feed.

use std::time::Duration;

use leptos::{ev, html, prelude::*};
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Element, EventSource, MessageEvent, js_sys::Math};

use super::{StateWords, address, keys, restyle::restyle};
use crate::islands::{SeatName, areas, dom, fill};

const ORDINARY_AND_FREE: &str = ".map-canvas input.seat:enabled:not(.wheelchair)";
/// Begins the stage of a hall whose last ordinary seat is sold.
const FULL: &str = "full:";

#[derive(Clone, Serialize, Deserialize)]
pub struct LiveWords {
    pub states: StateWords,
    pub seat: SeatName,
    pub one_lost: String,
    pub several_lost: String,
    pub changed: String,
    pub nearest: String,
    pub dismiss: String,
}

/// What an event says of the hall as a whole.
#[derive(Clone, Copy, PartialEq)]
enum Hall {
    AsItWas,
    Filled,
    /// Ordinary seats may have come free.
    Changed,
}

/// Stands in the map's form. `page` is the public map's path, and `stage` is what the feed would
/// have said when the page was drawn. On a map for staff, a sold seat links to `sold` and its id.
#[island]
pub fn LiveSeats(page: String, stage: String, sold: Option<String>, words: LiveWords) -> impl IntoView {
    let (find_nearest, dismiss) = (words.nearest.clone(), words.dismiss.clone());
    let words = StoredValue::new(words);
    let toast = NodeRef::<html::Div>::new();
    let (news, nearest) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    let source = StoredValue::new_local(None::<EventSource>);
    let (page, stage, sold) = (StoredValue::new(page), StoredValue::new(stage), StoredValue::new(sold));
    let hang_up = move || source.update_value(|source| source.take().iter().for_each(EventSource::close));

    let (is_leaving, all_letters) = (StoredValue::new(false), StoredValue::new(Vec::new()));
    // Spread out, because every viewer hears the news at once. A reload would cut off a form that is on its way.
    let reload_soon = move || {
        let reload = move || {
            if !is_leaving.get_value() {
                let _ = window().location().reload();
            }
        };
        set_timeout(reload, Duration::from_millis((Math::random() * 1500.0) as u64));
    };

    let form = move || dom::closest::<Element>(&toast.get_untracked()?.into(), "form");
    let apply = move |seats: Vec<(usize, u8)>, hall: Hall| {
        let form = form()?;
        all_letters.update_value(|letters| {
            for &(seat, letter) in &seats {
                letters.resize(letters.len().max(seat + 1), b'x');
                letters[seat] = letter;
            }
            areas::recount(&form, letters);
        });
        let has_seats = || dom::first::<Element>(&form, ORDINARY_AND_FREE).is_some();
        let (as_chosen, had_seats) = (address::of_the_choice(&form)?, has_seats());
        let (sold, words) = (sold.get_value(), words.get_value());
        let says_sold_out = document().query_selector(".sold-out").ok()?.is_some();
        let is_free_elsewhere = |&(seat, letter): &(usize, u8)| {
            letter == b'.' && document().get_element_by_id(&format!("s{seat}")).is_none()
        };
        let has_reopened = says_sold_out && hall == Hall::Changed && seats.iter().any(is_free_elsewhere);
        let lost: Vec<_> =
            seats.into_iter().filter_map(|(seat, letter)| restyle(seat, letter, sold.as_deref(), &words)).collect();
        dom::first(&form, ".map-canvas").iter().for_each(keys::keep_one_tab_stop);
        if !lost.is_empty() {
            let sentence = if lost.len() == 1 { &words.one_lost } else { &words.several_lost };
            news.set(fill(sentence, lost.join(&words.states.comma)));
            nearest.set(sold.is_none().then(|| as_chosen.clone()));
        }
        // A large hall's page draws one zone or none. A page that has the notice follows its drawn seats by CSS.
        let may_have_sold_out = !says_sold_out && (hall == Hall::Filled || had_seats && !has_seats());
        if sold.is_none() && (may_have_sold_out || has_reopened && !has_seats()) {
            address::replace(&as_chosen);
            reload_soon();
        }
        Some(())
    };
    let receive = move |event: MessageEvent| {
        let data = event.data().as_string()?;
        if event.type_() == "change" {
            let seats = data.split(' ').filter_map(|seat| Some((seat.get(1..)?.parse().ok()?, seat.bytes().next()?)));
            let is_full = stage.with_value(|stage| stage.starts_with(FULL));
            return apply(seats.collect(), if is_full { Hall::AsItWas } else { Hall::Changed });
        }
        let (now, letters) = data.split_once(' ')?;
        let was = stage.get_value();
        if now.trim_start_matches(FULL) == was.trim_start_matches(FULL) {
            let hall = match (was.starts_with(FULL), now.starts_with(FULL)) {
                (false, true) => Hall::Filled,
                (true, false) => Hall::Changed,
                _ => Hall::AsItWas,
            };
            stage.set_value(now.to_owned());
            return apply(letters.bytes().enumerate().collect(), hall);
        }
        hang_up();
        stage.set_value(String::new());
        match sold.get_value() {
            // Staff may be in the middle of a form.
            Some(_) => news.set(words.get_value().changed),
            None => reload_soon(),
        }
        None
    };

    Effect::new(move || {
        let listener =
            Closure::<dyn Fn(MessageEvent)>::new(move |event| receive(event).unwrap_or_default()).into_js_value();
        // A hidden tab gives its connection back, of which a browser has only six. And after a
        // refusal, a browser does not reconnect by itself.
        let tend = move || {
            if document().hidden() || stage.with_value(String::is_empty) {
                hang_up();
            } else if source
                .with_value(|source| source.as_ref().is_none_or(|source| source.ready_state() == EventSource::CLOSED))
            {
                // A map for staff is drawn without any presale's code that their browser has kept.
                let query = if sold.with_value(Option::is_some) { "?public" } else { "" };
                let opened = EventSource::new(&format!("{}/live{query}", page.get_value())).ok();
                for (opened, kind) in opened.iter().flat_map(|opened| [(opened, "snapshot"), (opened, "change")]) {
                    let _ = opened.add_event_listener_with_callback(kind, listener.unchecked_ref());
                }
                source.set_value(opened);
            }
        };
        tend();
        set_interval(tend.clone(), Duration::from_secs(4));
        window_event_listener(ev::visibilitychange, move |_| tend());
        // Or else one's own hold, heard of before the next page comes, would be someone else's.
        window_event_listener(ev::submit, move |_| {
            is_leaving.set_value(true);
            for seat in form().iter().flat_map(|form| dom::all::<Element>(form, ".seat:checked")) {
                let _ = seat.class_list().add_1("own");
            }
        });
        window_event_listener(ev::pageshow, move |_| is_leaving.set_value(false));
        if let Some(form) = form().filter(|_| sold.with_value(Option::is_none)) {
            address::follow_the_choice(form);
        }
        // A new choice outdates the notice and its link.
        window_event_listener(ev::change, move |_| news.set(String::new()));
    });

    view! {
        <div class="toast" role="alert" node_ref=toast>
            <div class="notice warn" hidden=move || news.with(String::is_empty)>
                <p>{news}</p>
                <div class="actions">
                    <a class="button" href=nearest hidden=move || nearest.with(Option::is_none)>
                        {find_nearest}
                    </a>
                    <button type="button" class="button" on:click=move |_| news.set(String::new())>
                        {dismiss}
                    </button>
                </div>
            </div>
        </div>
    }
}
