//! The islands that pages use, each given its words in the reader's language.

use leptos::prelude::*;

use super::seat_map::names;
use crate::{
    islands::{self, BLANK, DoorWords, LiveWords, StateWords},
    request::t,
};

#[component]
pub fn CopyButton(text: String) -> impl IntoView {
    view! { <islands::CopyButton text label=t!("copy") done=t!("copied") failed=t!("copy-by-hand") /> }
}

#[component]
pub fn PrintButton() -> impl IntoView {
    view! { <islands::PrintButton label=t!("print-page") /> }
}

/// Says `running`, which is given the time left, and then `over`.
#[component]
pub fn Countdown(seconds: i32, running: fn(&str) -> String, over: String) -> impl IntoView {
    view! { <islands::Countdown seconds running=running(BLANK) days=t!("countdown-days", days = BLANK) over /> }
}

#[component]
pub fn DoorScanner(bundle: String, children: Children) -> impl IntoView {
    let checking = view! {
        <div class="verdict info">
            <strong>{t!("scan-checking")}</strong>
        </div>
    };
    let no_answer = view! {
        <div class="verdict bad">
            <strong>{t!("scan-no-answer")}</strong>
            <p>{t!("scan-no-answer-advice")}</p>
        </div>
    };
    let words = DoorWords {
        checking_html: checking.to_html(),
        no_answer_html: no_answer.to_html(),
        camera: t!("camera"),
        start: t!("camera-start"),
        stop: t!("camera-stop"),
        no_camera: t!("camera-unavailable"),
    };
    view! {
        <islands::DoorScanner bundle words>
            {children()}
        </islands::DoorScanner>
    }
}

#[component]
pub fn LiveSeats(page: String, stage: String, sold: Option<String>) -> impl IntoView {
    let words = LiveWords {
        states: StateWords {
            comma: t!("seat-words", first = "", then = ""),
            free: t!("seat-is-free"),
            held: t!("seat-is-held"),
            taken: t!("seat-is-taken"),
            sold: t!("seat-is-sold"),
            blocked: t!("seat-is-blocked"),
        },
        seat: names::in_the_browser(),
        one_lost: t!("live-seats-lost", count = 1, seats = BLANK),
        several_lost: t!("live-seats-lost", count = 2, seats = BLANK),
        changed: t!("live-performance-changed"),
        nearest: t!("live-find-nearest"),
        dismiss: t!("dismiss"),
    };
    view! { <islands::LiveSeats page stage sold words /> }
}
