//! What a customer is told on the way: what stands between them and their seats, and on what terms they book.

use accounts::Account;
use base::{
    Error,
    error::Refusal,
    ids::{AccountId, BookingId, PerformanceId, SeatId},
    messages::Message,
    msg,
};
use leptos::prelude::*;
use site::storefront::Snapshot;
use ticketing::{
    halls::{Layout, Mark, Party, Place},
    orders::MAX_SEATS_PER_BOOKING,
    pricing::{Method, TIME_TO_PAY},
    programme::{Performance, Sale},
};

use crate::{
    components::{Action, Notice, Tone},
    request::{Via, WithParam, language, paths, say, t},
};

/// `me` may be a guest, who has no `account`.
pub fn of_the_sale(snapshot: &Snapshot, account: Option<&Account>, me: Option<AccountId>) -> Option<AnyView> {
    let Snapshot { performance, layout, .. } = snapshot;
    let notice = if let Sale::ByLottery(id) = performance.sale() {
        view! {
            <Notice>
                <p>{t!("sale-is-by-lottery")}</p>
                <a class="button primary" href=paths::Lottery(id)>{t!("lottery-see")}</a>
            </Notice>
        }
        .into_any()
    } else if let Some(obstacle) = performance.sale().obstacle() {
        let tone = if performance.sale() == Sale::Cancelled { Tone::Bad } else { Tone::Info };
        let words = language::current().sentences([&say(obstacle), &performance.cancellation_reason]);
        view! { <Notice tone>{words}</Notice> }.into_any()
    } else if snapshot.is_sold_out_for(me) {
        // No count, which the live map would soon contradict.
        let has_places = layout.seats().any(|(_, seat)| seat.mark == Some(Mark::Wheelchair));
        let but = has_places.then(|| msg!("checkout-wheelchair-places-left"));
        let words = language::current().sentences([Some(msg!("checkout-sold-out")), but]);
        let notice = with_the_list(words, paths::WaitingList(performance.id).into());
        view! { <div class="sold-out">{notice}</div> }.into_any()
    } else if performance.terms.needs_confirmed_email && account.is_some_and(|account| !account.confirmed) {
        view! {
            <Notice tone=Tone::Warn>
                <p>{t!("checkout-needs-confirmed-address")}</p>
                <Action to=paths::ResendConfirmation label=t!("checkout-send-link-again") />
            </Notice>
        }
        .into_any()
    } else {
        return None;
    };
    Some(notice)
}

/// For a party that is larger than what is left, though the hall is not full.
pub fn too_few_left(snapshot: &Snapshot, me: Option<AccountId>) -> Option<AnyView> {
    let performance = &snapshot.performance;
    let limit = performance.terms.max_seats_per_customer.map_or(usize::MAX, |limit| limit as usize);
    let is_short = !snapshot.has_seats_for(me, limit.min(MAX_SEATS_PER_BOOKING)) && !snapshot.is_sold_out_for(me);
    (is_short && performance.sale() == Sale::Open).then(|| {
        let href = paths::WaitingList(performance.id);
        view! {
            <p class="small-print">
                <a href=href>{t!("checkout-too-few-left")}</a>
            </p>
        }
        .into_any()
    })
}

pub fn own_seats(
    layout: &Layout,
    booked: &[(SeatId, BookingId)],
    unpaid: Option<BookingId>,
    is_guest: bool,
) -> Option<AnyView> {
    if let Some(order) = unpaid {
        // A guest's order may be waiting for a mailed code instead.
        let (news, way) = match is_guest {
            true => (t!("checkout-order-is-unfinished"), t!("checkout-go-to-finish")),
            false => (t!("checkout-order-is-unpaid"), t!("checkout-go-to-pay")),
        };
        let notice = view! {
            <Notice tone=Tone::Warn>
                <p>{news}</p>
                <a href=paths::Booking(order)>{way}</a>
            </Notice>
        };
        return Some(notice.into_any());
    }
    let &(_, first) = booked.first()?;
    let href = match booked.iter().all(|&(_, booking)| booking == first) {
        true => paths::Booking(first).to_string(),
        false => paths::Bookings.to_string(),
    };
    let places = Place::some(booked.iter().filter_map(|&(id, _)| Some(&layout.seat(id)?.place)));
    let words = t!("checkout-seats-booked", places, count = booked.len());
    let notice = view! {
        <Notice>
            <p>{words}</p>
            <a href=href>{t!("my-booking-tickets")}</a>
        </Notice>
    };
    Some(notice.into_any())
}

/// Why the best seats together could not be had.
pub fn of_a_party(performance: PerformanceId, party: &Party, error: &Error) -> AnyView {
    match error {
        Error::Refused(Refusal::SoldOut, words) if party.category.is_none() => {
            let wheelchair = if party.wheelchair { "yes" } else { "" };
            with_the_list(
                say(words),
                paths::WaitingList(performance).with_param("count", party.size).with_param("wheelchair", wheelchair),
            )
        }
        error => {
            let words = match (error, &party.category) {
                // The map and its bar name the seats.
                (Error::NotTogether { .. }, None) => t!("checkout-not-together", count = party.size),
                (Error::NotTogether { .. }, Some(category)) => {
                    t!("checkout-not-together-in", count = party.size, category)
                }
                (error, _) => say(error.message()),
            };
            view! {
                <Notice tone=Tone::Warn>
                    <p>{words}</p>
                </Notice>
            }
            .into_any()
        }
    }
}

fn with_the_list(words: String, href: String) -> AnyView {
    view! {
        <Notice>
            <p>{words}</p>
            <a class="button primary" href=href>
                {t!("list-join")}
            </a>
        </Notice>
    }
    .into_any()
}

pub fn lost_seats(
    performance: PerformanceId,
    layout: &Layout,
    lost: &[SeatId],
    kept: &[SeatId],
    alternatives: &[SeatId],
    via: Via,
) -> Option<AnyView> {
    if lost.is_empty() {
        return None;
    }
    let places = |seats: &[SeatId]| Place::some(seats.iter().filter_map(|&id| Some(&layout.seat(id)?.place)));
    let news = t!("checkout-seats-lost", places = places(lost), count = lost.len());
    let rest = (!kept.is_empty()).then(|| (" ", t!("checkout-others-kept")));
    let offer = (!alternatives.is_empty()).then(|| {
        let href = via.on(paths::with_seats(paths::SeatMap(performance), &[kept, alternatives].concat()));
        view! {
            <a class="button" href=href>
                {t!("checkout-take-instead", places = places(alternatives))}
            </a>
        }
    });
    Some(
        view! {
            <Notice tone=Tone::Warn>
                <p>
                    <strong>{news}</strong>
                    {rest}
                </p>
                {offer}
            </Notice>
        }
        .into_any(),
    )
}

/// What a booking that is made now can expect.
pub fn cancelling(performance: &Performance) -> Message {
    match performance.cancel_deadline() {
        deadline if deadline.utc() <= performance.as_of => msg!("checkout-cannot-be-cancelled"),
        deadline => msg!("checkout-cancel-until", deadline),
    }
}

/// For an order that is made now.
pub fn when_to_pay(performance: &Performance, method: Method) -> Option<Message> {
    match method {
        Method::Card => Some(msg!("review-pay-by-card", minutes = TIME_TO_PAY.num_minutes())),
        Method::Konbini => Method::konbini_due(performance.as_of)
            .map(|due| msg!("review-pay-by-konbini", due = performance.hall.time_zone.at(due))),
        Method::Door => Some(msg!("checkout-pay-at-the-door")),
    }
}
