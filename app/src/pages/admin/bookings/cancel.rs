//! Cancelling some or all of a booking's tickets.

use base::{ids::TicketId, text};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::box_office;

use crate::{
    components::{Done, Form, Heading, Hidden, SeatList, back},
    request::{Fields, Reply, Visit, paths},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Ticked {
    ticket: Vec<TicketId>,
}

pub async fn page(paths::DeskCancel(id): paths::DeskCancel, visit: Visit, fields: Fields) -> Reply {
    let booking = box_office::booking(visit.db(), visit.actor()?, id).await?;
    let Ticked { ticket: ticked } = fields.read()?;
    let tickets: Vec<_> = booking.live_tickets().filter(|ticket| ticked.contains(&ticket.id)).cloned().collect();
    if tickets.is_empty() {
        return Done::NoTicketTicked.see(paths::DeskBooking(id));
    }
    let what = text::count(tickets.len(), "ticket");
    let mail = booking
        .email
        .as_ref()
        .map_or("There is no address to mail.".to_owned(), |email| format!("A mail goes to {email}."));
    visit.page(format!("Cancel {what}?"), move || {
        let seats =
            tickets.iter().map(|ticket| (ticket.place.to_string(), ticket.category.clone(), ticket.price)).collect();
        let carried =
            tickets.iter().map(|ticket| view! { <Hidden name="ticket" value=ticket.id.to_string() /> }).collect_view();
        let lead = format!("{} · {}", booking.name, booking.performance);
        view! {
            <div class="narrow">
                <Heading
                    title=format!("Cancel {what}?")
                    lead
                    back=back(paths::DeskBooking(id), "The booking")
                />
                <Form class="card form">
                    <SeatList seats total_label="No longer to pay" />
                    {carried}
                    <p class="muted">"The seats go back on sale at once, or to the block that they were sold from. "{mail}</p>
                    <div class="actions">
                        <button class="button primary">{format!("Cancel {what}")}</button>
                        <a class="button" href=paths::DeskBooking(id)>
                            "Keep the seats"
                        </a>
                    </div>
                </Form>
            </div>
        }
    })
}

pub async fn submit(paths::DeskCancel(id): paths::DeskCancel, visit: Visit, fields: Fields) -> Reply {
    box_office::cancel(visit.db(), visit.actor()?, id, &fields.read::<Ticked>()?.ticket).await?;
    Done::Cancelled.see(paths::DeskBooking(id))
}
