//! The last button of a booking. When it is refused for the moment, or no answer comes, it asks again
//! with the same key, so a lost connection or a dying app costs neither a second booking nor the first.

use std::time::Duration;

use leptos::{prelude::*, server_fn::ServerFn, task::spawn_local};

use super::actions::{ConfirmBooking, confirm_booking};

const RETRIES: u32 = 6;

#[derive(Clone, Copy)]
struct Progress {
    busy: RwSignal<bool>,
    message: RwSignal<String>,
}

#[island]
pub fn ConfirmForm(
    performance: String,
    key: String,
    seats: Vec<i64>,
    agreed: String,
    via: Option<String>,
) -> impl IntoView {
    let progress = Progress { busy: RwSignal::new(false), message: RwSignal::new(String::new()) };
    let order = ConfirmBooking {
        performance: performance.clone(),
        key: key.clone(),
        seat: seats.clone(),
        agreed: Some(agreed.clone()),
        via: via.clone(),
    };
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if !progress.busy.get_untracked() {
            progress.busy.set(true);
            progress.message.set("Confirming…".to_owned());
            attempt(order.clone(), 0, progress);
        }
    };
    view! {
        <form class="confirm" method="post" action=ConfirmBooking::url() on:submit=submit>
            <input type="hidden" name="performance" value=performance />
            <input type="hidden" name="key" value=key />
            <input type="hidden" name="agreed" value=agreed />
            <input type="hidden" name="via" value=via />
            {seats.into_iter().map(|seat| view! { <input type="hidden" name="seat[]" value=seat /> }).collect_view()}
            <button class="button primary large" aria-disabled=move || progress.busy.get().then_some("true")>
                "Confirm booking"
            </button>
            <p role="status">{progress.message}</p>
        </form>
    }
}

fn attempt(order: ConfirmBooking, tries: u32, progress: Progress) {
    spawn_local(async move {
        let ConfirmBooking { performance, key, seat, agreed, via } = order.clone();
        match confirm_booking(performance, key, seat, agreed, via).await {
            Ok(next) => {
                progress.busy.set(false);
                let _ = window().location().assign(&next.0);
            }
            Err(problem) if problem.is_worth_retrying() && tries < RETRIES => {
                let reason = match problem.code.as_str() {
                    "unavailable" => "No answer yet.",
                    _ => "The box office is busy.",
                };
                progress.message.set(format!("{reason} Trying again; you will not be booked twice."));
                let back_off = f64::from(500 << tries) * (0.5 + web_sys::js_sys::Math::random());
                let pause = back_off + f64::from(problem.retry_after.unwrap_or(0) * 1000);
                set_timeout(move || attempt(order, tries + 1, progress), Duration::from_millis(pause as u64));
            }
            Err(problem) => {
                progress.busy.set(false);
                progress.message.set(problem.detail);
            }
        }
    });
}
