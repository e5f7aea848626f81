//! The door page's scanning. Its forms are sent without leaving the page, so the camera keeps
//! running and the field is ready for the next ticket. When the site does not answer, the door goes by the list that
//! it keeps, and sends those scans later.

mod by_list;
mod cache;
mod camera;
pub mod kept_list;
mod log;
mod offline;
mod query;
mod sync;
mod unanswered;
mod verdict;

use std::{rc::Rc, time::Duration};

use leptos::{html, prelude::*, task::spawn_local};
use serde::{Deserialize, Serialize};
use web_sys::{AbortSignal, Element, HtmlFormElement, HtmlInputElement, SubmitEvent, js_sys::Date};

use self::{
    by_list::Asking,
    offline::{OfflineDoor, OfflineStatus},
    unanswered::Unanswered,
};
pub use self::{offline::OfflineWords, sync::look_after_door};
use super::{dom, swap};

/// A ticket that stays in front of the camera is one scan, until it has been out of sight this long.
const SAME_SCAN_MILLISECONDS: f64 = 2_500.0;
const PATIENCE_MILLISECONDS: u32 = 8_000;
const SYNC_EVERY: Duration = Duration::from_secs(10);

#[derive(Clone, Serialize, Deserialize)]
pub struct DoorWords {
    pub checking_html: String,
    pub no_answer_html: String,
    pub camera: String,
    pub start: String,
    pub stop: String,
    pub no_camera: String,
    pub offline: OfflineWords,
}

#[island]
pub fn DoorScanner(performance: String, bundle: String, words: DoorWords, children: Children) -> impl IntoView {
    let DoorWords { checking_html, no_answer_html, camera: label, start, stop, no_camera, offline } = words;
    let (status, forget) = (RwSignal::new(OfflineStatus::default()), offline.forget.clone());
    let offline = StoredValue::new_local(Rc::new(OfflineDoor::new(performance, offline, status)));
    let (checking, no_answer) = (StoredValue::new(checking_html), StoredValue::new(no_answer_html));
    let (door, video) = (NodeRef::<html::Div>::new(), NodeRef::<html::Video>::new());
    let (filming, has_failed) = (RwSignal::new(false), RwSignal::new(false));
    let (sent, last_seen) = (StoredValue::new(0_u32), StoredValue::new((String::new(), 0.0)));
    let (unanswered, is_lost) = (StoredValue::new(Unanswered::default()), StoredValue::new(false));
    let (bundle, decoder) = (StoredValue::new(bundle), StoredValue::new_local(None::<camera::Decoder>));

    let send = move |form: HtmlFormElement| {
        sent.update_value(|count| *count += 1);
        let (turn, door) = (sent.get_value(), door.get_untracked()?);
        let (result, field): (Element, HtmlInputElement) =
            (dom::first(&door, "#result")?, dom::first(&door, "[name=q]")?);
        let is_a_scan = field.form().as_ref() == Some(&form);
        let content = if is_a_scan { field.value() } else { form.action() + &swap::fields(&form)? };
        let once = unanswered.try_update_value(|unanswered| unanswered.name(&content))?;
        let give_up = AbortSignal::timeout_with_u32(PATIENCE_MILLISECONDS);
        let (offline, asking) = (offline.get_value(), Asking::of(&form));
        let goes_by_list = asking.is_some() && offline.goes_by_list();
        let answer = (!goes_by_list).then(|| swap::post(&form, &format!("once={once}"), Some(&give_up)));

        // At once, so that the last ticket's verdict is never taken for this one's. A party stays while its own
        // button is answered, so that this can be pressed again.
        if is_a_scan {
            result.set_inner_html(&checking.get_value());
        } else {
            replace_verdict(&result, &checking.get_value());
        }
        let _ = result.set_attribute("data-waiting", "");
        is_lost.set_value(false);
        field.set_value("");
        if !filming.get_untracked() {
            let _ = field.focus();
        }
        spawn_local(async move {
            let answer = match answer {
                Some(answer) => answer.await.filter(|answer| answer.is_ok),
                None => None,
            };
            // Nobody went in on a scan that hung until the next was made.
            let by_list = match asking.filter(|_| answer.is_none() && (goes_by_list || sent.get_value() == turn)) {
                Some(asking) => offline.answer(&asking, &once).await,
                None => None,
            };
            if answer.is_some() || by_list.is_some() {
                unanswered.update_value(|unanswered| unanswered.forget(&content));
            }
            answer.iter().filter_map(|answer| answer.element("result")).for_each(|part| offline.learn_from(&part));
            if sent.get_value() != turn {
                return;
            }
            let _ = result.remove_attribute("data-waiting");
            if let Some(html) = by_list {
                return result.set_inner_html(&html);
            }
            let Some(answer) = answer else {
                is_lost.set_value(true);
                return replace_verdict(&result, &no_answer.get_value());
            };
            let location = window().location();
            match answer.part("result").filter(|_| location.href().is_ok_and(|here| here != answer.address)) {
                Some(html) => result.set_inner_html(&html),
                // Sent to sign in, or back here with a notice.
                None => drop(location.replace(&answer.address)),
            }
        });
        Some(())
    };
    let look = move || {
        let video = video.get_untracked().filter(|_| filming.get_untracked())?;
        let code = decoder.with_value(|decoder| camera::read_code(&video, decoder.as_ref()?))?;
        let (last_code, last_time) = last_seen.get_value();
        let is_the_same_scan = code == last_code && Date::now() - last_time < SAME_SCAN_MILLISECONDS;
        // A scan that got no answer is made again, even if the ticket never leaves.
        if !(is_the_same_scan && is_lost.get_value()) {
            last_seen.set_value((code.clone(), Date::now()));
        }
        if is_the_same_scan {
            return None;
        }
        let field: HtmlInputElement = dom::first(&door.get_untracked()?.into(), "[name=q]")?;
        field.set_value(&code);
        send(field.form()?)
    };
    Effect::new(move || set_interval(move || look().unwrap_or_default(), Duration::from_millis(200)));
    let sync = move || {
        let offline = offline.get_value();
        spawn_local(async move { offline.sync().await });
    };
    Effect::new(move || {
        sync();
        window_event_listener_untyped("online", move |_| sync());
        window_event_listener_untyped("offline", move |_| sync());
        set_interval(sync, SYNC_EVERY);
    });
    // A browser may keep the page as it is, for Back.
    Effect::new(move || {
        window_event_listener_untyped("pagehide", move |_| {
            if let Some(verdict) = document().query_selector(".verdict.good").ok().flatten() {
                verdict.remove();
            }
        });
    });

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
            <div class="door-offline" role="status">
                <p class=move || if status.get().warning.is_empty() { "" } else { "notice warn" }>
                    {move || status.get().warning}
                </p>
            </div>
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
            <p class="muted door-readiness">{move || status.get().readiness}</p>
            <button
                type="button"
                class="button"
                hidden=move || !status.get().can_forget
                on:click=move |_| offline.get_value().forget()
            >
                {forget}
            </button>
        </div>
    }
}

fn replace_verdict(result: &Element, html: &str) {
    if let Some(verdict) = dom::first::<Element>(result, ".verdict") {
        verdict.remove();
    }
    let _ = result.insert_adjacent_html("afterbegin", html);
}
