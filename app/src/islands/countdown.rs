//! The time left of a hold. It counts from the server's figure, so a wrong clock does not matter.

use std::time::Duration;

use leptos::prelude::*;
use web_sys::js_sys::Date;

#[island]
pub fn Countdown(seconds: i32) -> impl IntoView {
    let left = RwSignal::new(seconds);
    Effect::new(move || {
        let began = Date::now();
        set_interval(move || left.set(seconds - ((Date::now() - began) / 1000.0) as i32), Duration::from_millis(500));
    });
    let words = move || match left.get() {
        ..=0 => "Your hold has run out. You can still confirm, if nobody has taken the seats.".to_owned(),
        left => format!("These seats are yours for {}:{:02}.", left / 60, left % 60),
    };
    view! {
        <p class="countdown" role="timer">
            {words}
        </p>
    }
}
