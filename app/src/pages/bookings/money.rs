//! What a booking costs, and what has been paid and refunded.

use base::money::Money;
use chrono::{DateTime, Utc};
use leptos::prelude::*;
use ticketing::{
    ledger::{Cause, Kind, refund},
    orders::{self, Booking, Status, Ticket},
    payments::history::History,
    pricing::Tariff,
};

use crate::{
    components::SeatList,
    pages::pay::PaymentOffer,
    request::{paths, say, t},
};

/// A ticket as a line of a `SeatList`.
pub fn line(booking: &Booking, ticket: &Ticket) -> (String, String, Money) {
    let about = [Some(ticket.category.clone()), booking.shown_type(ticket).map(say)];
    (say(&ticket.place), Vec::from_iter(about.into_iter().flatten()).join(" · "), ticket.price)
}

/// In a few words.
pub fn balance(booking: &Booking) -> String {
    let (count, due, paid) = (booking.live_tickets().count(), booking.due(), booking.paid());
    match booking.status {
        _ if booking.is_provisional() => match booking.lapses_at() {
            Some(until) => t!("my-booking-provisional", count, due, until),
            None => t!("my-booking-provisional-undated", count, due),
        },
        Status::AwaitingPayment if booking.is_won => t!("win-awaits-answer", count),
        Status::Expired if booking.is_won => t!("win-has-lapsed"),
        _ if booking.has_lapsed_without_code() => t!("booking-code-lapsed"),
        Status::AwaitingPayment => t!("my-booking-awaits", count, due),
        Status::Expired => t!("my-booking-has-expired"),
        Status::Cancelled if due.minor < 0 => t!("my-booking-cancelled-and-owed", owed = due.negated()),
        Status::Cancelled if due.minor > 0 => t!("my-booking-cancelled-and-due", due),
        Status::Cancelled => t!("my-booking-is-cancelled"),
        _ if due.minor < 0 => t!("my-booking-owed", count, owed = due.negated()),
        _ if booking.live_tickets().all(|ticket| ticket.checked_in_at.is_some()) => t!("my-booking-checked-in", count),
        _ if due.minor == 0 && paid.minor > 0 => t!("my-booking-paid", count, paid),
        _ if booking.kind == orders::Kind::Group => t!("my-booking-by-invoice", count, due),
        _ if booking.kind == orders::Kind::Invitation && due.minor == 0 => t!("count-seats", count),
        _ => t!("my-booking-to-pay", count, total = due),
    }
}

/// Nothing, where the tickets and the heading say it all.
pub fn section(booking: &Booking, history: &History, offer: &PaymentOffer) -> Option<AnyView> {
    let (extras, movements) = (booking.extras(), movements(booking, history));
    let is_plain = booking.has_ended() || booking.performance.terms.tariff == Tariff::default();
    if is_plain && extras.is_empty() && movements.is_empty() && booking.status != Status::AwaitingPayment {
        return None;
    }
    let extras = extras.into_iter().map(|(label, amount)| (say(label), String::new(), amount));
    let seats: Vec<_> = booking.live_tickets().map(|ticket| line(booking, ticket)).chain(extras).collect();
    let bill = (!seats.is_empty()).then(|| view! { <SeatList seats total_label=t!("my-booking-total") /> });

    let has_paid = !movements.is_empty();
    let movements = has_paid.then(|| {
        let rows = movements.into_iter().map(|(what, about, amount)| {
            view! {
                <tr>
                    <th scope="row">{what}<small>{about}</small></th>
                    <td>{say(amount)}</td>
                </tr>
            }
        });
        view! {
            <h3>{t!("my-booking-payments")}</h3>
            <table class="bill">
                <tbody>{rows.collect_view()}</tbody>
            </table>
        }
    });
    let due = booking.due();
    let notes = [
        (has_paid && due.minor > 0).then(|| t!("money-still-due", due)),
        (due.minor < 0).then(|| t!("money-owed-by-hand", owed = due.negated())),
        (history.refunds.iter().any(|refund| refund.status == refund::Status::RequiresAction))
            .then(|| t!("money-refund-needs-an-account")),
    ];
    let notes = notes.into_iter().flatten().map(|words| view! { <p>{words}</p> }).collect_view();
    let pay = offer.buttons().filter(|_| booking.status == Status::Confirmed);
    let receipt = has_paid.then(|| {
        view! {
            <p>
                <a href=paths::Receipt(booking.id)>{t!("my-booking-receipt")}</a>
            </p>
        }
    });
    let section = view! {
        <section class="booking-money card form">
            <h2>{t!("my-booking-money")}</h2>
            {bill}
            {movements}
            {notes}
            {pay}
            {receipt}
        </section>
    };
    Some(section.into_any())
}

/// The oldest first. A refund is listed by its record, which has its state.
fn movements(booking: &Booking, history: &History) -> Vec<(String, String, Money)> {
    let rows = history.rows.iter().filter_map(|row| {
        let (what, amount) = match (row.kind, row.cause) {
            (Kind::Payment, Cause::Order) => (t!("my-booking-payment"), row.amount),
            (Kind::Payment, cause) => (say(cause.label()), row.amount),
            (Kind::Refund, Cause::Dispute) => (say(row.cause.label()), row.amount.negated()),
            _ => return None,
        };
        Some((row.at, what, row.tender?, amount))
    });
    let refunds = history.refunds.iter().map(|refund| {
        (refund.at, t!("my-booking-refund", status = refund.status.label()), refund.tender, refund.amount.negated())
    });
    let mut all: Vec<_> = rows.chain(refunds).collect();
    all.sort_by_key(|(at, ..)| *at);
    let time = |at: DateTime<Utc>| say(booking.performance.hall.time_zone.at(at));
    all.into_iter()
        .map(|(at, what, tender, amount)| (what, format!("{} · {}", say(tender.label()), time(at)), amount))
        .collect()
}
