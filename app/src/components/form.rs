//! Form controls that show what was typed, with the error beside its field.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use base::sheets::Encoding;
use leptos::prelude::*;
use serde::Deserialize;

use super::{Notice, Tone};
use crate::request::{Fields, t};

/// How a `datetime-local` field spells a time.
pub const LOCAL: &str = "%Y-%m-%dT%H:%M";

/// Whether a control has shown the form's problem.
#[derive(Clone, Default)]
struct Shown(Arc<AtomicBool>);

/// The page's main form. A problem that belongs to none of its fields stands at its top.
#[component]
pub fn Form(
    #[prop(optional, into)] action: Option<String>,
    #[prop(default = "form")] class: &'static str,
    #[prop(optional)] upload: bool,
    children: Children,
) -> impl IntoView {
    let shown = Shown::default();
    provide_context(shown.clone());
    let controls = children();
    let problem = with_context(|fields: &Fields| fields.problem().cloned()).flatten();
    let unshown = problem.filter(|_| !shown.0.load(Ordering::Relaxed));
    view! {
        <form class=class method="post" action=action enctype=upload.then_some("multipart/form-data")>
            {unshown.map(|problem| view! { <Notice tone=Tone::Bad>{problem.detail}</Notice> })}
            <Once />
            {controls}
        </form>
    }
}

/// A form that is only a button. The children are its hidden fields.
#[component]
pub fn Action(
    #[prop(into)] to: String,
    #[prop(into)] label: String,
    #[prop(default = "button")] class: &'static str,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <form class="action" method="post" action=to>
            <Once />
            {children.map(|children| children())}
            <button class=class>{label}</button>
        </form>
    }
}

/// Names this drawing of a form, so that sending it twice does the thing once. `Form` and `Action` have it already.
#[component]
pub fn Once() -> impl IntoView {
    let once = with_context(|fields: &Fields| fields.once().ok()).flatten().unwrap_or_else(uuid::Uuid::now_v7);
    view! { <Hidden name="once" value=once.to_string() /> }
}

/// Without a value, carries on the one that was sent.
#[component]
pub fn Hidden(name: &'static str, #[prop(optional, into)] value: Option<String>) -> impl IntoView {
    view! { <input type="hidden" name=name value=value.unwrap_or_else(|| typed(name)) /> }
}

#[component]
pub fn Field(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    #[prop(default = "text")] kind: &'static str,
    #[prop(optional, into)] hint: Option<String>,
    #[prop(optional)] required: bool,
    #[prop(optional)] autocomplete: Option<&'static str>,
    #[prop(optional)] inputmode: Option<&'static str>,
    #[prop(optional)] accept: Option<&'static str>,
    /// Of what is typed, if it is not the page's.
    #[prop(optional)]
    lang: Option<&'static str>,
    /// Offered as the field is typed in.
    #[prop(optional)]
    suggestions: Vec<String>,
) -> impl IntoView {
    let value = (!matches!(kind, "password" | "file")).then(|| typed(&name));
    // A browser does not let a page put a file back.
    let is_emptied = kind == "file" && with_context(|fields: &Fields| fields.problem().is_some()) == Some(true);
    let hint = if is_emptied && required { Some(t!("choose-file-again")) } else { hint };
    let list = (!suggestions.is_empty()).then(|| format!("list-{name}"));
    let control = view! {
        <input
            type=kind
            value=value
            required=required
            autocomplete=autocomplete
            inputmode=inputmode
            accept=accept
            lang=lang
            list=list.clone()
        />
    };
    let options = suggestions.into_iter().map(|suggestion| view! { <option value=suggestion></option> });
    (
        labelled(name, label, hint, control.into_any()),
        list.map(|id| view! { <datalist id=id>{options.collect_view()}</datalist> }),
    )
}

#[component]
pub fn TextArea(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    #[prop(optional, into)] hint: Option<String>,
    #[prop(optional)] lang: Option<&'static str>,
) -> impl IntoView {
    // Leptos does not escape a textarea's children.
    let escaped = html_escape::encode_text(&typed(&name)).into_owned();
    labelled(name, label, hint, view! { <textarea rows="4" lang=lang inner_html=escaped></textarea> }.into_any())
}

#[component]
pub fn Select(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    /// Each is a value and its label.
    options: Vec<(String, String)>,
    #[prop(optional, into)] hint: Option<String>,
) -> impl IntoView {
    let chosen = typed(&name);
    let options = (options.into_iter())
        .map(|(value, label)| {
            view! {
                <option selected=value == chosen value=value.clone()>
                    {label}
                </option>
            }
        })
        .collect_view();
    labelled(name, label, hint, view! { <select>{options}</select> }.into_any())
}

/// For a `Select`.
pub fn options<V: ToString, L: ToString>(pairs: impl IntoIterator<Item = (V, L)>) -> Vec<(String, String)> {
    pairs.into_iter().map(|(value, label)| (value.to_string(), label.to_string())).collect()
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct EncodingForm {
    encoding: String,
}

impl EncodingForm {
    pub fn read(fields: &Fields) -> base::Result<Encoding> {
        Encoding::parse(&fields.read::<Self>()?.encoding)
    }
}

#[component]
pub fn EncodingField() -> impl IntoView {
    let options = options([
        ("utf-8", "UTF-8".to_owned()),
        ("shift_jis", t!("encoding-shift-jis")),
        ("windows-1252", t!("encoding-windows-1252")),
    ]);
    view! {
        <Select
            name="encoding"
            label=t!("encoding-label")
            options
            hint=t!("encoding-hint")
        />
    }
}

/// Several may share a name if each has its own value.
#[component]
pub fn Checkbox(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    #[prop(default = "yes".to_owned(), into)] value: String,
) -> impl IntoView {
    let checked = with_context(|fields: &Fields| fields.all(&name).any(|sent| sent == value)) == Some(true);
    view! {
        <label class="check">
            <input type="checkbox" name=name value=value checked=checked />
            {label}
        </label>
    }
}

fn typed(name: &str) -> String {
    with_context(|fields: &Fields| fields.get(name).to_owned()).unwrap_or_default()
}

fn labelled(name: String, label: String, hint: Option<String>, control: AnyView) -> AnyView {
    let problem = with_context(|fields: &Fields| fields.problem().cloned()).flatten();
    let error = problem.filter(|problem| problem.field.as_ref() == Some(&name)).map(|problem| problem.detail);
    if error.is_some() {
        with_context(|shown: &Shown| shown.0.store(true, Ordering::Relaxed));
    }
    let (id, note) = (format!("field-{name}"), format!("note-{name}"));
    let described_by = (error.is_some() || hint.is_some()).then(|| note.clone());
    let invalid = error.is_some();
    let attributes = view! {
        <{..}
            id=id.clone()
            name=name
            aria-describedby=described_by
            aria-invalid=invalid.then_some("true")
            autofocus=invalid
        />
    };
    view! {
        <div class="field">
            <label for=id>{label}</label>
            {control.add_any_attr(attributes)}
            {error
                .or(hint)
                .map(|text| {
                    view! {
                        <p id=note class=if invalid { "error" } else { "hint" }>
                            {text}
                        </p>
                    }
                })}
        </div>
    }
    .into_any()
}
