//! Time running out. It counts from the server's figure, so a wrong clock does not matter.

use std::time::Duration;

use leptos::prelude::*;
use web_sys::js_sys::Date;

use super::fill;

/// Says `running`, with the time left in its blank, and then `over`.
#[island]
pub fn Countdown(seconds: i32, running: String, days: String, over: String) -> impl IntoView {
    let left = RwSignal::new(seconds);
    Effect::new(move || {
        let began = Date::now();
        set_interval(move || left.set(seconds - ((Date::now() - began) / 1000.0) as i32), Duration::from_millis(500));
    });
    let words = move || match left.get() {
        ..=0 => over.clone(),
        left @ ..3600 => fill(&running, format!("{}:{:02}", left / 60, left % 60)),
        left @ ..172_800 => fill(&running, format!("{}:{:02}:{:02}", left / 3600, left / 60 % 60, left % 60)),
        left => fill(&running, fill(&days, left / 86_400)),
    };
    view! {
        <p class="countdown" role="timer">
            {words}
        </p>
    }
}
