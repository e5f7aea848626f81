//! A ticket to show or print, and a list of seats with their total.

use base::{hall_time::HallTime, money::Money};
use chrono::Datelike;
use leptos::prelude::*;
use ticketing::orders::{Booking, Status, Ticket};

use super::{Badge, Qr, Tone};
use crate::request::{say, t};

/// The children are what can be done with the ticket.
#[component]
pub fn TicketCard(booking: Booking, ticket: Ticket, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let place = ticket.place.clone();
    let stub = match (ticket.cancelled_at, ticket.checked_in_at) {
        _ if booking.status == Status::Expired => {
            view! { <Badge tone=Tone::Bad text=say(booking.status.label()) /> }.into_any()
        }
        (None, _) if booking.status == Status::AwaitingPayment => {
            view! { <Badge tone=Tone::Warn text=say(booking.status.label()) /> }.into_any()
        }
        (Some(_), _) => view! { <Badge tone=Tone::Bad text=t!("ticket-cancelled") /> }.into_any(),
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
    let kind = [
        Some(ticket.category.clone()),
        booking.shown_type(&ticket).map(say),
        ticket.mark.map(|mark| say(mark.label())),
    ];
    let kind = Vec::from_iter(kind.into_iter().flatten()).join(" · ");
    view! {
        <article class="ticket" class:void=ticket.cancelled_at.is_some() aria-label=say(&place)>
            <div class="ticket-body">
                <h2>{say(&booking.performance.title)}</h2>
                <p>{say(booking.performance.starts_at)}<br />{booking.performance.hall.name}</p>
                <dl class="ticket-seat">
                    <div>
                        <dt>{t!("ticket-zone")}</dt>
                        <dd>{place.zone.clone()}</dd>
                    </div>
                    <div>
                        <dt>{t!("ticket-row")}</dt>
                        <dd>{place.row.clone()}</dd>
                    </div>
                    <div>
                        <dt>{t!("ticket-seat-number")}</dt>
                        <dd>{place.number.clone()}</dd>
                    </div>
                </dl>
                <p class="muted">
                    {format!("{kind} · {}", say(ticket.price))}<br />
                    {format!("{} · {}", booking.name, booking.reference)}
                </p>
                {children.map(|children| view! { <div class="actions">{children()}</div> })}
            </div>
            <div class="ticket-stub">{stub}</div>
        </article>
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
