//! The door page's scanning. Its forms are sent without leaving the page, so the camera keeps
//! running and the field is ready for the next ticket.

mod camera;

use std::time::Duration;

use leptos::{html, prelude::*, task::spawn_local};
use serde::{Deserialize, Serialize};
use web_sys::{Element, HtmlFormElement, HtmlInputElement, SubmitEvent, js_sys::Date};

use super::{dom, swap};

/// A ticket that stays in front of the camera is one scan, until it has been out of sight this long.
const SAME_SCAN_MILLISECONDS: f64 = 2_500.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct DoorWords {
    pub checking_html: String,
    pub no_answer_html: String,
    pub camera: String,
    pub start: String,
    pub stop: String,
    pub no_camera: String,
}

#[island]
pub fn DoorScanner(bundle: String, words: DoorWords, children: Children) -> impl IntoView {
    let DoorWords { checking_html, no_answer_html, camera: label, start, stop, no_camera } = words;
    let (checking, no_answer) = (StoredValue::new(checking_html), StoredValue::new(no_answer_html));
    let (door, video) = (NodeRef::<html::Div>::new(), NodeRef::<html::Video>::new());
    let (filming, has_failed) = (RwSignal::new(false), RwSignal::new(false));
    let (sent, last_seen) = (StoredValue::new(0_u32), StoredValue::new((String::new(), 0.0)));

    let (bundle, decoder) = (StoredValue::new(bundle), StoredValue::new_local(None::<camera::Decoder>));

    let send = move |form: HtmlFormElement| {
        sent.update_value(|count| *count += 1);
        let (turn, door) = (sent.get_value(), door.get_untracked()?);
        let (result, field): (Element, HtmlInputElement) =
            (dom::first(&door, "#result")?, dom::first(&door, "[name=q]")?);
        let answer = swap::fetch_part(&form, "", "result");
        // At once, so that the last ticket's verdict is never taken for this one's.
        result.set_inner_html(&checking.get_value());
        field.set_value("");
        if !filming.get_untracked() {
            let _ = field.focus();
        }
        spawn_local(async move {
            let html = answer.await;
            if sent.get_value() == turn {
                result.set_inner_html(&html.unwrap_or_else(|| no_answer.get_value()));
            }
        });
        Some(())
    };
    let look = move || {
        let video = video.get_untracked().filter(|_| filming.get_untracked())?;
        let code = decoder.with_value(|decoder| camera::read_code(&video, decoder.as_ref()?))?;
        let (last_code, last_time) = last_seen.get_value();
        last_seen.set_value((code.clone(), Date::now()));
        if code == last_code && Date::now() - last_time < SAME_SCAN_MILLISECONDS {
            return None;
        }
        let field: HtmlInputElement = dom::first(&door.get_untracked()?.into(), "[name=q]")?;
        field.set_value(&code);
        send(field.form()?)
    };
    Effect::new(move || set_interval(move || look().unwrap_or_default(), Duration::from_millis(200)));

    let submit = move |event: SubmitEvent| {
        if dom::target(&event, "form").and_then(send).is_some() {
            event.prevent_default();
        }
    };
    let toggle_camera = move |_| {
        let Some(video) = video.get_untracked() else { return };
        if filming.get_untracked() {
            camera::stop(&video);
            return filming.set(false);
        }
        spawn_local(async move {
            decoder.set_value(camera::start(&video, &bundle.get_value()).await.ok());
            let started = decoder.with_value(Option::is_some);
            filming.set(started);
            has_failed.set(!started);
        });
    };
    view! {
        <div class="door" node_ref=door on:submit=submit>
            <div class="camera needs-script">
                <video node_ref=video hidden=move || !filming.get() playsinline aria-label=label></video>
                <button type="button" class="button" on:click=toggle_camera>
                    {move || if filming.get() { stop.clone() } else { start.clone() }}
                </button>
                <p class="error" role="alert">
                    {move || if has_failed.get() { no_camera.clone() } else { String::new() }}
                </p>
            </div>
            {children()}
        </div>
    }
}
