//! A ticket for ticket stock or a receipt roll, with a stub for the door to tear off.

use leptos::prelude::*;
use ticketing::orders::{Booking, Ticket};

use super::{
    Qr,
    ticket::{holder, kind_and_price, particulars},
};
use crate::request::{say, t};

/// For a ticket that admits. `house` is the theatre's name.
pub fn slip(booking: &Booking, ticket: &Ticket, house: &str) -> AnyView {
    let performance = &booking.performance;
    let (title, when, place) = (say(&performance.title), say(performance.when()), say(&ticket.place));
    let (kind, label) = (kind_and_price(booking, ticket), t!("ticket-qr-label", place = ticket.place));
    let (secret, notice) = (ticket.secret.clone(), performance.terms.billing.notice.as_ref().map(say));
    let venue = format!("{house} · {}", performance.hall.name);
    view! {
        <article class="slip" aria-label=say(&ticket.place)>
            <div class="slip-body">
                <h2>{title.clone()}</h2>
                <p class="slip-when">{when.clone()}</p>
                {particulars(performance).map(|line| view! { <p>{line}</p> })}
                <p class="slip-seat">{place.clone()}</p>
                <p>{kind.clone()}</p>
                <p>{holder(booking)}</p>
                <p>{venue}</p>
                <p class="slip-notice">{notice}</p>
            </div>
            <div class="slip-code"><Qr text=secret.clone() label /><code>{secret}</code></div>
            <div class="slip-stub">
                <p>{title}</p>
                <p>{when}</p>
                <p class="slip-seat">{place}</p>
                <p>{kind}</p>
                <p>{booking.reference.clone()}</p>
            </div>
        </article>
    }
    .into_any()
}
