//! Form controls that are bound to signals.

use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::prelude::*;
use web_sys::js_sys::JsString;

use crate::bench::{Bench, fill};

/// As the server's limit on a name.
const MAX_LETTERS: usize = 80;

pub fn button(label: &'static str, press: impl Fn() + 'static) -> AnyView {
    view! { <button type="button" class="button" on:click=move |_| press()>{label}</button> }.into_any()
}

/// Enter in one of its fields presses its button.
pub fn form(class: &'static str, fields: Vec<AnyView>, label: &'static str, send: impl Fn() + 'static) -> AnyView {
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        send();
    };
    view! { <form class=class on:submit=submit>{fields}<button class="button">{label}</button></form> }.into_any()
}

pub fn text(label: &'static str, typed: RwSignal<String>) -> AnyView {
    input(label, typed, "text")
}

pub fn digits(label: &'static str, typed: RwSignal<String>) -> AnyView {
    input(label, typed, "numeric")
}

fn input(label: &'static str, typed: RwSignal<String>, mode: &'static str) -> AnyView {
    labelled(label, |id| {
        view! {
            <input
                id=id
                inputmode=mode
                maxlength=MAX_LETTERS
                autocomplete="off"
                prop:value=move || typed.get()
                on:input=move |event| typed.set(event_target_value(&event))
            />
        }
    })
}

pub fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    chosen: RwSignal<T>,
    options: impl IntoIterator<Item = (T, &'static String)>,
) -> AnyView {
    let (values, names): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    let options = values.iter().zip(names).enumerate().map(|(index, (&value, name))| {
        view! { <option value=index prop:selected=move || chosen.get() == value>{name.as_str()}</option> }
    });
    let options = options.collect_view();
    let choose = move |event: web_sys::Event| {
        if let Some(&value) = event_target_value(&event).parse().ok().and_then(|index: usize| values.get(index)) {
            chosen.set(value);
        }
    };
    labelled(label, |id| view! { <select id=id on:change=choose>{options}</select> })
}

pub fn slider(label: &'static str, value: RwSignal<f64>, least: f64, most: f64) -> AnyView {
    let slide = move |event: web_sys::Event| value.set(event_target_value(&event).parse().unwrap_or(least));
    labelled(label, |id| {
        let value = move || value.get();
        view! { <input id=id type="range" min=least max=most step="0.1" prop:value=value on:input=slide /> }
    })
}

pub fn labelled<V: IntoView + 'static>(label: &'static str, control: impl FnOnce(String) -> V) -> AnyView {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let id = format!("editor-{}", COUNT.fetch_add(1, Ordering::Relaxed));
    let control = control(id.clone()).into_any();
    view! { <div class="field"><label for=id>{label}</label>{control}</div> }.into_any()
}

pub fn hint(words: &'static str) -> AnyView {
    view! { <p class="hint">{words}</p> }.into_any()
}

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

/// A Japanese keyboard types full-width letters and digits.
pub fn narrow(typed: &str) -> String {
    JsString::from(typed.trim()).normalize("NFKC").into()
}

/// Nothing counts as 0.
pub fn number(bench: Bench, typed: &str) -> Result<u16, String> {
    match narrow(typed).as_str() {
        "" => Ok(0),
        digits => digits.parse().map_err(|_| fill(&bench.setup.words.refusals.not_a_number, digits)),
    }
}
