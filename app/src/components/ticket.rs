//! A ticket to show or print, and a list of seats with their total.

use base::{hall_time::HallTime, money::Money};
use chrono::Datelike;
use leptos::prelude::*;
use ticketing::{
    orders::{Booking, Kind, Status, Ticket},
    programme::Performance,
};

use super::{Badge, Qr, Tone};
use crate::request::{say, t};

/// The children are what can be done with the ticket.
#[component]
pub fn TicketCard<'a>(
    booking: &'a Booking,
    ticket: &'a Ticket,
    /// For the friend whom it was handed on to, who is shown neither its price nor the booking's reference.
    #[prop(optional)]
    for_friend: bool,
    #[prop(optional)] children: Option<Children>,
) -> AnyView {
    let place = ticket.place.clone();
    let stub = match (ticket.cancelled_at, ticket.checked_in_at) {
        _ if booking.status == Status::Expired => {
            view! { <Badge tone=Tone::Bad text=say(booking.status.label()) /> }.into_any()
        }
        (None, _) if booking.status == Status::AwaitingPayment => {
            view! { <Badge tone=Tone::Warn text=say(booking.shown_status()) /> }.into_any()
        }
        (Some(_), _) => view! { <Badge tone=Tone::Bad text=t!("ticket-cancelled") /> }.into_any(),
        (None, used) if let Some(name) = ticket.handed_to.as_ref().filter(|_| !for_friend) => view! {
            <strong class="ticket-friend">{t!("ticket-handed-to", name)}</strong>
            {used.map(|at| view! { <Badge tone=Tone::Good text=checked_in(at) /> })}
        }
        .into_any(),
        (None, used) => view! {
            <Qr text=ticket.secret.clone() label=t!("ticket-qr-label", place) />
            <code>{ticket.secret.clone()}</code>
            {used
                .map(|at| {
                    view! { <Badge tone=Tone::Good text=checked_in(at) /> }
                })}
        }
        .into_any(),
    };
    let performance = &booking.performance;
    let notice = performance.terms.billing.notice.as_ref().map(say);
    let (kind, holder) = match ticket.handed_to.as_ref().filter(|_| for_friend) {
        Some(name) => (kind(booking, ticket), t!("ticket-friend-and-buyer", name, buyer = booking.shown_name())),
        None => (kind_and_price(booking, ticket), holder(booking)),
    };
    view! {
        <article class="ticket" class:void=ticket.cancelled_at.is_some() aria-label=say(&place)>
            <div class="ticket-body">
                <h2>{say(&performance.title)}</h2>
                <p>
                    {say(performance.when())}<br />
                    {particulars(performance).map(|line| view! { {line}<br /> })}
                    {performance.hall.name.clone()}
                </p>
                <dl class="ticket-seat">
                    <div>
                        <dt>{t!("ticket-zone")}</dt>
                        <dd>{place.zone.clone()}</dd>
                    </div>
                    {(!place.is_unreserved())
                        .then(|| view! { <div><dt>{t!("ticket-row")}</dt><dd>{place.row.clone()}</dd></div> })}
                    <div>
                        <dt>{if place.is_unreserved() { t!("ticket-entry-number") } else { t!("ticket-seat-number") }}</dt>
                        <dd>{place.shown_number()}</dd>
                    </div>
                </dl>
                <p class="muted">{kind}<br />{holder}</p>
                {for_friend.then(|| view! { <p class="muted">{t!("handed-no-resale")}</p> })}
                {notice.map(|notice| view! { <p class="ticket-notice prose">{notice}</p> })}
                {children.map(|children| view! { <div class="actions">{children()}</div> })}
            </div>
            <div class="ticket-stub">{stub}</div>
        </article>
    }
    .into_any()
}

/// Its doors and labels, if it has any.
pub(super) fn particulars(performance: &Performance) -> Option<String> {
    let all = Vec::from_iter(performance.particulars().into_iter().map(say));
    (!all.is_empty()).then(|| all.join(" · "))
}

pub(super) fn kind_and_price(booking: &Booking, ticket: &Ticket) -> String {
    let price = if booking.kind == Kind::Invitation { t!("ticket-invitation") } else { say(ticket.price) };
    format!("{} · {price}", kind(booking, ticket))
}

fn kind(booking: &Booking, ticket: &Ticket) -> String {
    let is_invited = booking.kind == Kind::Invitation;
    let parts = [
        Some(ticket.category.clone()),
        booking.shown_type(ticket).filter(|_| !is_invited).map(say),
        ticket.mark.map(|mark| say(mark.label())),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

/// A walk-up has only its reference.
pub(super) fn holder(booking: &Booking) -> String {
    match booking.name.as_str() {
        "" => booking.reference.clone(),
        name => format!("{name} · {}", booking.reference),
    }
}

fn checked_in(at: HallTime) -> String {
    t!("ticket-checked-in", day = at.local().day(), month = at.local().month(), clock = at.clock())
}

/// Each seat is its place, a word about it, and its price.
#[component]
pub fn SeatList(seats: Vec<(String, String, Money)>, #[prop(into)] total_label: String) -> impl IntoView {
    let total =
        seats.first().map(|(_, _, first)| first.currency.amount(seats.iter().map(|(_, _, price)| price.minor).sum()));
    let rows = seats.into_iter().map(|(place, about, price)| {
        view! {
            <tr>
                <th scope="row">{place}<small>{about}</small></th>
                <td>{say(price)}</td>
            </tr>
        }
    });
    view! {
        <table class="bill">
            <tbody>{rows.collect_view()}</tbody>
            <tfoot>
                <tr>
                    <th scope="row">{total_label}</th>
                    <td>{total.map(say)}</td>
                </tr>
            </tfoot>
        </table>
    }
}
