//! With an input method, as for Japanese, Enter settles the word that is being composed. It must not send the form.

use leptos::{ev, prelude::*};
use web_sys::Element;

use super::dom;

/// Safari ends the composition before it reports the key, which then has only this code to tell by.
const TAKEN_BY_THE_INPUT_METHOD: u32 = 229;

pub fn keep_enter_for_composition() {
    window_event_listener(ev::keydown, |event| {
        let is_composing = event.is_composing() || event.key_code() == TAKEN_BY_THE_INPUT_METHOD;
        if is_composing && event.key() == "Enter" && dom::target::<Element>(&event, "input").is_some() {
            event.prevent_default();
        }
    });
}
