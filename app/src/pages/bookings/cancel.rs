//! Saying what a cancellation will touch, and then making it.

use base::{
    ids::{BookingId, TicketId},
    messages::some_of,
};
use leptos::{prelude::*, server_fn::ServerFn};
use serde::Deserialize;
use ticketing::{orders, orders::Which};

use crate::{
    checkout::Next,
    components::{Action, Heading, Hidden, SeatList, back},
    problem::Problem,
    request::{Fields, Flash, Reply, Visit, paths, say, see, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Only {
    ticket: Option<TicketId>,
}

pub async fn page(paths::Cancel(id): paths::Cancel, visit: Visit, fields: Fields) -> Reply {
    let booking = orders::get(visit.db(), visit.actor()?, id).await?;
    let Only { ticket } = fields.read()?;
    let tickets = booking.live_among(ticket.map_or(Which::All, Which::One))?;

    if tickets.is_empty() {
        return see(paths::Booking(id));
    }
    if let Err(refusal) = tickets.iter().try_for_each(|ticket| booking.check_customer_may_cancel(ticket)) {
        return Flash::bad(say(refusal.message())).see(paths::Booking(id));
    }

    let count = tickets.len();
    let seats = tickets.iter().map(|ticket| (say(&ticket.place), ticket.category.clone(), ticket.price)).collect();
    visit.page(t!("cancel-tickets-question", count), move || {
        view! {
            <div class="narrow">
                <Heading
                    title=t!("cancel-tickets-question", count)
                    lead=say(&booking.performance)
                    back=back(paths::Booking(id), t!("my-booking-back"))
                />
                <div class="card form">
                    <SeatList seats total_label=t!("cancel-no-longer-to-pay") />
                    <p class="muted">{t!("cancel-is-final")}</p>
                    <div class="actions">
                        <CancelButton booking=id ticket count />
                        <a class="button" href=paths::Booking(id)>
                            {t!("cancel-keep-seats")}
                        </a>
                    </div>
                </div>
            </div>
        }
    })
}

#[component]
fn CancelButton(booking: BookingId, ticket: Option<TicketId>, count: usize) -> impl IntoView {
    view! {
        <Action to=CancelTickets::url() label=t!("cancel-tickets-button", count) class="button primary">
            <Hidden name="booking" value=booking.to_string() />
            {ticket.map(|ticket| view! { <Hidden name="ticket" value=ticket.to_string() /> })}
        </Action>
    }
}

/// Without a ticket, cancels them all.
#[server(prefix = "/api/actions", endpoint = "cancel")]
pub async fn cancel_tickets(booking: BookingId, ticket: Option<TicketId>) -> Result<Next, Problem> {
    let visit = Visit::current()?;
    let which = ticket.map_or(Which::All, Which::One);
    let ended = visit.storefront().cancel(visit.actor()?, booking, which).await?.tickets;
    let flash = if ended.is_empty() {
        Flash::info(t!("cancel-was-done-before"))
    } else {
        Flash::good(t!(
            "cancel-is-done",
            count = ended.len(),
            places = some_of(ended.iter().map(|ticket| &ticket.place))
        ))
    };
    Ok(Next::to(paths::Booking(booking)).saying(flash))
}
