//! The last button of a booking. When it is refused for the moment, or no answer comes, it asks again
//! with the same key, so a lost connection or a dying app costs neither a second booking nor the first.

use std::time::Duration;

use leptos::{prelude::*, server_fn::ServerFn, task::spawn_local};
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    super::turn_back,
    crate::request::{Flash, Via, Visit, WithParam, language, paths, t},
    base::{Error, error::Refusal, ids::SeatId, msg},
    ticketing::orders::{IdempotencyKey, Order, Receipt, SeatChoice},
};

use super::Next;
use crate::problem::Problem;

const RETRIES: u32 = 6;

/// The browser calls this one too, and has none of the domain's types, so its ids are parsed here.
#[server(prefix = "/api/actions", endpoint = "confirm")]
pub async fn confirm_booking(
    performance: String,
    key: String,
    #[server(default)] seat: Vec<i64>,
    agreed: Option<String>,
    via: Option<String>,
) -> Result<Next, Problem> {
    let (visit, via) = (Visit::current()?, Via::parse(&via.unwrap_or_default()));
    let (performance, seats): (_, Vec<_>) = (performance.parse()?, seat.into_iter().map(SeatId).collect());
    let seen = agreed.as_deref().unwrap_or("{}");
    let order = Order {
        agreed: serde_json::from_str(seen).map_err(|_| Error::invalid("agreed", msg!("form-incomplete")))?,
        seats: SeatChoice::new(seats.iter().copied())?.into(),
        key: IdempotencyKey::parse(&key)?,
        performance,
        channel: via.0,
        language: language::stated(),
    };
    let outcome = async { visit.storefront().book(visit.actor()?, &order).await };
    Ok(match outcome.await {
        // A resend gets its booking as it now stands, which its page describes.
        Ok(Receipt { booking, .. }) if booking.live_tickets().count() < booking.tickets.len() => {
            Next::to(paths::Booking(booking.id))
        }
        Ok(Receipt { booking, .. }) => Next::to(paths::Booking(booking.id)).saying(Flash::good(t!("done-booked"))),
        // The review page finds for itself what differs from that.
        Err(Error::PriceChanged { .. } | Error::Refused(Refusal::TermsChanged, _)) => {
            Next::to(via.on(paths::Review(performance).with_param("seen", seen)))
        }
        Err(Error::SignedOut) => Next::to(paths::with_next(paths::SignIn, &via.on(paths::Review(performance))))
            .saying(Flash::info(t!("sign-in-to-go-on"))),
        Err(error) => turn_back::with_seats(performance, &seats, via, error)?,
    })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Words {
    confirm: String,
    confirming: String,
    no_answer: String,
    busy: String,
    unreachable: String,
}

#[cfg(feature = "ssr")]
impl Words {
    pub fn for_the_reader() -> Self {
        Self {
            confirm: t!("checkout-confirm"),
            confirming: t!("checkout-confirming"),
            no_answer: t!("checkout-retrying-no-answer"),
            busy: t!("checkout-retrying-busy"),
            unreachable: t!("unreachable"),
        }
    }
}

#[derive(Clone, Copy)]
struct Progress {
    busy: RwSignal<bool>,
    message: RwSignal<String>,
}

#[island]
pub fn ConfirmForm(order: ConfirmBooking, words: Words) -> impl IntoView {
    let progress = Progress { busy: RwSignal::new(false), message: RwSignal::new(String::new()) };
    let (ConfirmBooking { performance, key, seat, agreed, via }, label) = (order.clone(), words.confirm.clone());
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if !progress.busy.get_untracked() {
            progress.busy.set(true);
            progress.message.set(words.confirming.clone());
            attempt(order.clone(), 0, progress, words.clone());
        }
    };
    view! {
        <form class="confirm" method="post" action=ConfirmBooking::url() on:submit=submit>
            <input type="hidden" name="performance" value=performance />
            <input type="hidden" name="key" value=key />
            <input type="hidden" name="agreed" value=agreed />
            <input type="hidden" name="via" value=via />
            {seat.into_iter().map(|seat| view! { <input type="hidden" name="seat[]" value=seat /> }).collect_view()}
            <button class="button primary large" aria-disabled=move || progress.busy.get().then_some("true")>
                {label}
            </button>
            <p role="status">{progress.message}</p>
        </form>
    }
}

fn attempt(order: ConfirmBooking, tries: u32, progress: Progress, words: Words) {
    spawn_local(async move {
        let ConfirmBooking { performance, key, seat, agreed, via } = order.clone();
        match confirm_booking(performance, key, seat, agreed, via).await {
            Ok(next) => {
                progress.busy.set(false);
                let _ = window().location().assign(&next.path);
            }
            Err(problem) if problem.is_worth_retrying() && tries < RETRIES => {
                let reason = if problem.code == "unavailable" { &words.no_answer } else { &words.busy };
                progress.message.set(reason.clone());
                let back_off = f64::from(500 << tries) * (0.5 + web_sys::js_sys::Math::random());
                let pause = back_off + f64::from(problem.retry_after.unwrap_or(0) * 1000);
                set_timeout(move || attempt(order, tries + 1, progress, words), Duration::from_millis(pause as u64));
            }
            Err(problem) => {
                progress.busy.set(false);
                progress.message.set(if problem.detail.is_empty() { words.unreachable } else { problem.detail });
            }
        }
    });
}
