//! A ticket to show or print, and a list of seats with their total.

use base::money::Money;
use leptos::prelude::*;
use ticketing::orders::{Booking, Ticket};

use super::{Badge, Qr, Tone};

/// The children are what can be done with the ticket.
#[component]
pub fn TicketCard(booking: Booking, ticket: Ticket, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let place = ticket.place.clone();
    let stub = match (ticket.cancelled_at, ticket.checked_in_at) {
        (Some(_), _) => view! { <Badge tone=Tone::Bad text="Cancelled" /> }.into_any(),
        (None, used) => view! {
            <Qr text=ticket.secret.clone() label=format!("QR code for {place}") />
            <code>{ticket.secret.clone()}</code>
            {used
                .map(|at| {
                    view! { <Badge tone=Tone::Good text=format!("Checked in {}", at.format("%-d %b, %H:%M")) /> }
                })}
        }
        .into_any(),
    };
    let kind = ticket.mark.map_or(ticket.category.clone(), |mark| format!("{} · {}", ticket.category, mark.label()));
    view! {
        <article class="ticket" class:void=ticket.cancelled_at.is_some() aria-label=place.to_string()>
            <div class="ticket-body">
                <h2>{booking.performance.title}</h2>
                <p>{booking.performance.starts_at.to_string()}<br />{booking.performance.hall.name}</p>
                <dl class="ticket-seat">
                    <div>
                        <dt>"Zone"</dt>
                        <dd>{place.zone.clone()}</dd>
                    </div>
                    <div>
                        <dt>"Row"</dt>
                        <dd>{place.row.clone()}</dd>
                    </div>
                    <div>
                        <dt>"Seat"</dt>
                        <dd>{place.number.clone()}</dd>
                    </div>
                </dl>
                <p class="muted">
                    {format!("{kind} · {}", ticket.price)}<br /> {format!("{} · {}", booking.name, booking.reference)}
                </p>
                {children.map(|children| view! { <div class="actions">{children()}</div> })}
            </div>
            <div class="ticket-stub">{stub}</div>
        </article>
    }
}

/// Each seat is its place, a word about it, and its price.
#[component]
pub fn SeatList(seats: Vec<(String, String, Money)>, total_label: &'static str) -> impl IntoView {
    let total =
        seats.first().map(|(_, _, first)| first.currency.amount(seats.iter().map(|(_, _, price)| price.minor).sum()));
    let rows = seats.into_iter().map(|(place, about, price)| {
        view! {
            <tr>
                <th scope="row">{place}<small>{about}</small></th>
                <td>{price.to_string()}</td>
            </tr>
        }
    });
    view! {
        <table class="bill">
            <tbody>{rows.collect_view()}</tbody>
            <tfoot>
                <tr>
                    <th scope="row">{total_label}</th>
                    <td>{total.map(|total| total.to_string())}</td>
                </tr>
            </tfoot>
        </table>
    }
}
