//! The islands that pages use, each given its words in the reader's language.

use leptos::prelude::*;

use super::seat_map::names;
use crate::{
    islands::{self, BLANK, DoorWords, LiveWords, OfflineWords, StateWords},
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
pub fn DoorScanner(performance: String, bundle: String, children: Children) -> impl IntoView {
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
        offline: offline_words(),
    };
    view! {
        <islands::DoorScanner performance bundle words>
            {children()}
        </islands::DoorScanner>
    }
}

fn offline_words() -> OfflineWords {
    OfflineWords {
        is_ready: t!("offline-is-ready", clock = BLANK),
        is_offline: t!("offline-goes-by-list", clock = BLANK, minutes = BLANK),
        has_no_list: t!("offline-has-no-list"),
        waiting: t!("offline-scans-waiting", count = BLANK),
        forget: t!("offline-forget"),
        forget_question: t!("offline-forget-question"),
        admit: t!("verdict-admit", count = BLANK),
        already_in: t!("verdict-already-in"),
        in_at: t!("door-in-at", clock = BLANK),
        old_code: t!("verdict-old-code"),
        old_code_hint: t!("scan-code-replaced"),
        not_listed: t!("offline-not-listed"),
        not_listed_hint: t!("offline-not-listed-hint"),
        not_today: t!("verdict-not-today"),
        admit_anyway: t!("door-admit-anyway"),
        found: t!("verdict-found", count = BLANK),
        found_more: t!("verdict-found-more", count = BLANK),
        check_in: t!("door-check-in"),
        check_in_all: t!("door-check-in-all", count = BLANK, balance = BLANK),
        undo: t!("door-undo"),
        undone: t!("verdict-undone"),
        undo_needs_network: t!("offline-undo-needs-network"),
        attendance: t!("offline-attendance", inside = BLANK, expected = BLANK),
    }
}

/// The browser fills it in and shows it, if scans from a door wait on this phone.
#[component]
pub fn UnsentScans() -> impl IntoView {
    view! { <p id="unsent-scans" data-words=t!("offline-unsent-scans", count = BLANK) hidden></p> }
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
