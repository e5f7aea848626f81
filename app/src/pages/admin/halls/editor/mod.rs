//! The hall editor's page. The editor is a wasm of its own, `frontend/editor`, which asks here for a review of its
//! draft and then has it saved.

pub mod new;
pub mod redraw;
mod words;

use axum::{http::header, response::IntoResponse};
use base::ids::SeatId;
use drafting::{
    Draft,
    page::{Answer, Setup},
};
use leptos::{nonce::use_nonce, prelude::*};
use ticketing::halls::{Category, Mark};

use crate::{
    components::{Notice, Tone},
    request::{Audience, Fields, Flash, Json, Reply, Route, Visit, say, t},
};

pub fn saving(route: Route) -> Route {
    route.accepting_uploads().serving(Audience::FormsAndIslands)
}

fn editor(visit: &Visit, draft: Draft, sold: &[SeatId]) -> AnyView {
    let setup = Setup {
        draft,
        sold: sold.iter().map(|seat| seat.0).collect(),
        colors: Category::COLORS.map(|(name, color)| (color.to_owned(), t!("colour-name", name))).into(),
        marks: Mark::ALL.map(|mark| (mark.code().to_owned(), say(mark.label()))).into(),
        words: words::all(),
    };
    let bundle = visit.bundle();
    let script = bundle.has_wasm.then(|| {
        let editor = format!("/{}/editor", bundle.folder);
        let load = format!("import load from '{editor}.js'; load({{ module_or_path: '{editor}.wasm' }});");
        view! { <script type="module" nonce=use_nonce() inner_html=load></script> }
    });
    view! {
        <div class="without-script">
            <Notice tone=Tone::Warn>{t!("editor-needs-script")}</Notice>
        </div>
        <div id="editor" data-setup=serde_json::to_string(&setup).unwrap_or_default()></div>
        {script}
    }
    .into_any()
}

fn fields_of(form: Vec<(String, String)>) -> Fields {
    form.into_iter().fold(Fields::default(), |fields, (name, value)| fields.and(&name, value))
}

/// A form for the editor to show over the map. The draft stays in the editor, so a refusal loses nothing.
fn review<V: IntoView>(fields: Fields, form: impl FnOnce() -> V) -> Reply {
    let html = Owner::new().with(|| {
        provide_context(fields);
        form().into_any().to_html()
    });
    Ok(Json(Answer::Review(html)).into_response())
}

fn warnings(warnings: Vec<base::messages::Value>) -> AnyView {
    let notice = |warning| view! { <Notice tone=Tone::Warn>{say(warning)}</Notice> };
    warnings.into_iter().map(notice).collect_view().into_any()
}

fn saved(flash: Flash, next: impl ToString) -> Reply {
    Ok(([(header::SET_COOKIE, flash.cookie())], Json(Answer::Saved(next.to_string()))).into_response())
}
