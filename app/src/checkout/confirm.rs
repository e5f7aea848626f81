//! The last button of a booking. When it is refused for the moment, or no answer comes, it asks again
//! with the same key, so a lost connection or a dying app costs neither a second booking nor the first.

#![allow(clippy::too_many_arguments, reason = "a server function has one for each field of its form")]

use std::{collections::BTreeMap, time::Duration};

use leptos::{html, prelude::*, server_fn::ServerFn, task::spawn_local};
use serde::{Deserialize, Serialize};
use web_sys::{Element, FormData, HtmlFormElement};
#[cfg(feature = "ssr")]
use {
    super::{asking::Answers, picks::Picks, turn_back},
    crate::request::{Fields, Flash, Via, Visit, WithParam, language, paths, say, t},
    base::{Error, actor::Actor, error::Refusal, ids::SeatId, msg},
    ticketing::orders::{Booking, IdempotencyKey, Order, Receipt, SeatChoice, Status},
};

use super::{Next, follow::Follower};
use crate::{islands::dom, problem::Problem};

const RETRIES: u32 = 6;

/// A seat's key among the form's `types`. A bare number would be read as a place in a list.
pub fn type_key(seat: i64) -> String {
    format!("s{seat}")
}

/// The browser calls this one too, and has none of the domain's types, so its ids are parsed here.
/// `shown` is the address of the picks that the page was drawn for.
#[server(prefix = "/api/actions", endpoint = "confirm")]
pub async fn confirm_booking(
    performance: String,
    key: String,
    #[server(default)] seat: Vec<i64>,
    agreed: Option<String>,
    via: Option<String>,
    #[server(default)] types: BTreeMap<String, String>,
    code: Option<String>,
    refused: Option<String>,
    method: Option<String>,
    shown: Option<String>,
    #[server(default)] answers: BTreeMap<String, String>,
) -> Result<Next, Problem> {
    let (visit, via) = (Visit::current()?, Via::parse(&via.unwrap_or_default()));
    let (performance, seats): (_, Vec<_>) = (performance.parse()?, seat.into_iter().map(SeatId).collect());
    let fields =
        (types.iter().fold(Fields::default(), |fields, (key, name)| fields.and(&format!("types[{key}]"), name)))
            .and("code", code.unwrap_or_default())
            .and("refused", refused.unwrap_or_default())
            .and("method", method.unwrap_or_default());
    let mut picks = Picks::read(&fields, &seats);
    let (review, seen) = (picks.address(performance, via), agreed.as_deref().unwrap_or("{}"));
    let answers = Answers(answers);
    let back_to = |page: String| async { Next::to(answers.carried_to(&visit, page).await) };
    if shown.is_some_and(|shown| shown != review) {
        return Ok(back_to(review).await.saying(Flash::info(t!("review-picks-changed"))));
    }
    let mut choices = picks.choices().with_presale(&visit.presale_code(performance).await?);
    choices.replies = answers.replies();
    let order = Order {
        choices,
        agreed: serde_json::from_str(seen).map_err(|_| Error::invalid("agreed", msg!("form-incomplete")))?,
        seats: SeatChoice::new(seats.iter().copied())?.into(),
        key: IdempotencyKey::parse(&key)?,
        performance,
        channel: via.0,
        language: language::stated(),
    };
    let outcome = async {
        let buyer = visit.require_buyer()?;
        visit.storefront().book(buyer, buyer.is_guest().then(|| answers.guest()), &order).await
    };
    Ok(match outcome.await {
        Ok(Receipt { booking, replayed }) => {
            if !replayed {
                answers.record_consent(&visit, visit.require_buyer()?).await;
            }
            after_ordering(&visit, visit.require_buyer()?, &booking).await
        }
        // The review page finds for itself what differs from that.
        Err(Error::PriceChanged { .. } | Error::Refused(Refusal::TermsChanged, _)) => {
            back_to(review.with_param("seen", seen)).await
        }
        Err(error @ Error::Invalid { field: "code", .. }) if error.message() != msg!("presale-used-up") => {
            picks.refuse_code(&error);
            back_to(picks.address(performance, via)).await.saying(Flash::bad(t!("review-nothing-booked")))
        }
        Err(Error::Invalid { field: "name" | "reading" | "phone" | "email", .. })
            if answers.guest().fault().is_some() =>
        {
            let review = Answers(answers.0.clone()).refused().carried_to(&visit, review).await;
            Next::to(review).saying(Flash::bad(t!("review-nothing-booked")))
        }
        Err(Error::Invalid {
            field: "type" | "payment_method" | "answers" | "needs_wheelchair_place" | "email",
            message,
        }) => back_to(review).await.saying(Flash::bad(say(message))),
        Err(Error::Refused(Refusal::SwitchedOff, words)) => back_to(review).await.saying(Flash::bad(say(words))),
        Err(Error::Refused(Refusal::TypeSoldOut, _)) => {
            back_to(review).await.saying(Flash::bad(t!("review-nothing-booked")))
        }
        // Another tab has ordered these seats, with other picks.
        Err(Error::KeyReused) => Next::to(paths::Bookings).saying(Flash::info(t!("review-ordered-before"))),
        Err(Error::SignedOut) => {
            let review = answers.carried_to(&visit, review).await;
            Next::to(paths::with_next(paths::SignIn, &review)).saying(Flash::info(t!("sign-in-to-go-on")))
        }
        Err(error) => turn_back::with_seats(performance, &seats, via, error)?,
    })
}

#[cfg(feature = "ssr")]
async fn after_ordering(visit: &Visit, customer: Actor, booking: &Booking) -> Next {
    let page = Next::to(paths::Booking(booking.id));
    // A resend gets its booking as it now stands, which its page describes.
    if booking.live_tickets().count() < booking.tickets.len() {
        page
    } else if booking.awaits_code() {
        Next::to(paths::BookingCode(booking.id))
    } else if booking.status != Status::AwaitingPayment {
        page.saying(Flash::good(t!("done-booked")))
    } else if visit.storefront().pay(customer, booking.id, booking.method).await.is_ok() {
        Next::to(paths::Pay(booking.id))
    } else {
        page.saying(Flash::bad(t!("pay-page-did-not-open")))
    }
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
    pub fn for_the_reader(confirm: String) -> Self {
        Self {
            confirm,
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

/// The children are the order: its hidden fields, its controls and its bill.
#[island]
pub fn ConfirmForm(words: Words, children: Children) -> impl IntoView {
    let progress = Progress { busy: RwSignal::new(false), message: RwSignal::new(String::new()) };
    let (form, follower, label) = (NodeRef::<html::Form>::new(), Follower::asleep(), words.confirm.clone());
    Effect::new(move || {
        if let Some(form) = form.get() {
            follower.wake(form);
        }
    });
    let change = move |event: web_sys::Event| {
        if let Some(form) = dom::target::<Element>(&event, "select, [type=radio]").and(form.get_untracked()) {
            follower.follow(form);
        }
    };
    let submit = move |event: web_sys::SubmitEvent| {
        let only_updates = event.submitter().is_some_and(|button| button.has_attribute("formaction"));
        let Some(order) = form.get_untracked().filter(|_| !only_updates).and_then(|form| read(&form)) else { return };
        event.prevent_default();
        if !progress.busy.get_untracked() {
            progress.busy.set(true);
            progress.message.set(words.confirming.clone());
            attempt(order, 0, progress, words.clone());
        }
    };
    view! {
        <form
            class="confirm"
            class:follows=move || follower.is_working.get()
            method="post"
            action=ConfirmBooking::url()
            autocomplete="off"
            node_ref=form
            on:change=change
            on:submit=submit
        >
            {children()}
            <button class="button primary large" aria-disabled=move || progress.busy.get().then_some("true")>
                <span id="order-button" data-follows="">{label}</span>
            </button>
            <p role="status">{progress.message}</p>
        </form>
    }
}

fn read(form: &HtmlFormElement) -> Option<ConfirmBooking> {
    let data = FormData::new_with_form(form).ok()?;
    let text = |name: &str| data.get(name).as_string();
    let seat: Vec<i64> = data.get_all("seat[]").iter().filter_map(|id| id.as_string()?.parse().ok()).collect();
    let types = seat.iter().map(|&seat| type_key(seat));
    let answers = dom::all::<Element>(form, "[name^=answers]").into_iter().filter_map(|control| {
        let name = control.get_attribute("name")?;
        Some((name.strip_prefix("answers[")?.strip_suffix(']')?.to_owned(), text(&name)?))
    });
    Some(ConfirmBooking {
        answers: answers.collect(),
        performance: text("performance")?,
        key: text("key")?,
        agreed: text("agreed"),
        via: text("via"),
        types: types.filter_map(|key| text(&format!("types[{key}]")).map(|name| (key, name))).collect(),
        code: text("code"),
        refused: text("refused"),
        method: text("method"),
        shown: text("shown"),
        seat,
    })
}

fn attempt(order: ConfirmBooking, tries: u32, progress: Progress, words: Words) {
    spawn_local(async move {
        let ConfirmBooking { performance, key, seat, agreed, via, types, code, refused, method, shown, answers } =
            order.clone();
        match confirm_booking(performance, key, seat, agreed, via, types, code, refused, method, shown, answers).await {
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
