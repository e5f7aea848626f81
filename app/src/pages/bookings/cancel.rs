//! Saying what a cancellation will touch, before it is made.

use base::{ids::TicketId, text};
use leptos::{prelude::*, server_fn::ServerFn};
use serde::Deserialize;
use ticketing::{orders, orders::Which};

use crate::{
    checkout::actions::CancelTickets,
    components::{Action, Heading, Hidden, SeatList, back},
    request::{Fields, Reply, Visit, paths, see},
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
    tickets.iter().try_for_each(|ticket| booking.check_customer_may_cancel(ticket))?;

    let what = text::count(tickets.len(), "ticket");
    let seats =
        tickets.iter().map(|ticket| (ticket.place.to_string(), ticket.category.clone(), ticket.price)).collect();
    visit.page(format!("Cancel {what}?"), move || {
        view! {
            <div class="narrow">
                <Heading
                    title=format!("Cancel {what}?")
                    lead=booking.performance.to_string()
                    back=back(paths::Booking(id), "The booking")
                />
                <div class="card form">
                    <SeatList seats total_label="No longer to pay" />
                    <p class="muted">"The seats go back on sale at once. This cannot be undone."</p>
                    <div class="actions">
                        <Action to=CancelTickets::url() label=format!("Cancel {what}") class="button primary">
                            <Hidden name="booking" value=id.to_string() />
                            {ticket
                                .map(|ticket| {
                                    view! { <Hidden name="ticket" value=ticket.to_string() /> }
                                })}
                        </Action>
                        <a class="button" href=paths::Booking(id)>
                            "Keep my seats"
                        </a>
                    </div>
                </div>
            </div>
        }
    })
}
