//! Having the server review the draft, and then save it.

use drafting::page::{Answer, Sent};
use gloo_net::http::Request;
use leptos::{html::Dialog, prelude::*};
use web_sys::{
    AbortSignal, FormData, HtmlFormElement, SubmitEvent,
    js_sys::{Array, JSON},
};

use crate::{bench::Bench, controls::button, keeping};

const PATIENCE_MS: u32 = 60_000;

/// The button, and the dialog that it opens.
pub fn view(bench: Bench) -> AnyView {
    let words = &bench.setup.words.bar;
    let (dialog, is_busy) = (NodeRef::<Dialog>::new(), RwSignal::new(false));
    let (review, trouble) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));

    let send = move |form: Option<Vec<(String, String)>>| {
        if is_busy.get() {
            return;
        }
        is_busy.set(true);
        trouble.set(None);
        let sent = Sent { draft: bench.draft(Clone::clone), form };
        wasm_bindgen_futures::spawn_local(async move {
            match post(&sent).await {
                Ok(Answer::Saved(next)) => {
                    keeping::forget(bench);
                    _ = window().location().replace(&next);
                    return;
                }
                Ok(Answer::Review(html)) => review.set(html),
                Err(detail) => trouble.set(Some(detail.unwrap_or_else(|| words.no_answer.clone()))),
            }
            is_busy.set(false);
        });
    };
    // The dialog opens at once, so that the draft cannot change between its review and its saving.
    let open = move |_| {
        if let Some(dialog) = dialog.get().filter(|_| !is_busy.get()) {
            review.set(String::new());
            _ = dialog.show_modal();
            send(None);
        }
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        send(Some(fields(&event_target(&event)).unwrap_or_default()));
    };
    let close = button(&words.go_on, move || dialog.get().iter().for_each(|dialog| dialog.close()));
    let trouble = move || trouble.get().map(|trouble| view! { <p class="notice bad" role="alert">{trouble}</p> });
    view! {
        <button class="button primary" on:click=open>{words.save.as_str()}</button>
        <dialog class="card editor-review" aria-labelledby="editor-review" node_ref=dialog on:submit=submit>
            <div class="form" aria-busy=move || is_busy.get().to_string()>
                <h2 id="editor-review">{words.review.as_str()}</h2>
                {trouble}
                <div inner_html=move || review.get()></div>
                {close}
            </div>
        </dialog>
    }
    .into_any()
}

fn fields(form: &HtmlFormElement) -> Option<Vec<(String, String)>> {
    let form = FormData::new_with_form(form).ok()?;
    serde_json::from_str(&String::from(JSON::stringify(&Array::from(&form)).ok()?)).ok()
}

/// The error is the server's own account, if it gave one.
async fn post(sent: &Sent) -> Result<Answer, Option<String>> {
    let request = Request::post(&window().location().pathname().map_err(|_| None)?)
        .header("content-type", "application/json")
        .header("accept", "application/json")
        .abort_signal(Some(&AbortSignal::timeout_with_u32(PATIENCE_MS)))
        .body(serde_json::to_string(sent).map_err(|_| None)?);
    let body = request.map_err(|_| None)?.send().await.map_err(|_| None)?.text().await.map_err(|_| None)?;
    serde_json::from_str(&body).map_err(|_| {
        let problem: serde_json::Value = serde_json::from_str(&body).ok()?;
        problem["detail"].as_str().map(str::to_owned)
    })
}
