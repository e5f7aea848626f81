//! Controls that change nothing until they are touched, and say what the run has now.

use base::messages::some_of;
use leptos::prelude::*;

use crate::{
    components::{Checkbox, Field, Select, options},
    request::{Fields, t},
};

/// A value that is typed in, or cleared by a tick. `now` has each value that a date has, empty for none.
#[component]
pub fn Setting(
    #[prop(into)] name: String,
    label: String,
    now: Vec<String>,
    #[prop(default = "text")] kind: &'static str,
    #[prop(default = "decimal")] inputmode: &'static str,
    /// No date can be without it.
    #[prop(optional)]
    is_needed: bool,
) -> impl IntoView {
    let can_be_cleared = !is_needed && now.iter().any(|value| !value.is_empty());
    let clear = can_be_cleared.then(|| clear(&name, &label));
    let field = match hint(&now) {
        Some(hint) => view! { <Field name label kind inputmode hint /> }.into_any(),
        None => view! { <Field name label kind inputmode /> }.into_any(),
    };
    view! { <div class="field">{field} {clear}</div> }
}

pub fn clear(name: &str, label: &str) -> AnyView {
    let (name, label) = (format!("clear-{name}"), t!("run-clear", label));
    view! { <Checkbox name label /> }.into_any()
}

/// What is a checkbox for one date.
#[component]
pub fn Choice(#[prop(into)] name: String, label: String, now: Vec<bool>) -> impl IntoView {
    let options = options([("", t!("run-as-it-is")), ("yes", t!("yes")), ("no", t!("no"))]);
    let name = format!("set-{name}");
    match now.is_empty() {
        true => view! { <Select name label options /> }.into_any(),
        false => view! { <Select name label options hint=t!("run-has-now", values = now) /> }.into_any(),
    }
}

pub fn hint(now: &[String]) -> Option<String> {
    let values = now.iter().map(|value| if value.is_empty() { t!("none") } else { format!("{value:.60}") });
    (!now.is_empty()).then(|| t!("run-has-now", values = some_of(values)))
}

/// What was typed into a `Setting`, which is nothing if it was cleared. None: it was not touched.
pub fn given<'a>(fields: &'a Fields, name: &str) -> Option<&'a str> {
    (fields.has(name) || fields.has(&format!("clear-{name}"))).then(|| fields.get(name).trim())
}

/// None: the `Choice` was not touched.
pub fn chosen(fields: &Fields, name: &str) -> Option<bool> {
    match fields.get(&format!("set-{name}")) {
        "yes" => Some(true),
        "no" => Some(false),
        _ => None,
    }
}
