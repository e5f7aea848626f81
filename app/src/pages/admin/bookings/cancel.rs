//! Cancelling some or all of a booking's tickets.

use crate::request::say;
use crate::request::t;
use base::ids::TicketId;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::box_office;

use crate::{
    components::{Done, Form, Heading, Hidden, SeatList, back},
    request::{Fields, Reply, Visit, language, paths},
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
    let count = tickets.len();
    let title = t!("desk-cancel-title", count);
    let mail = match &booking.email {
        Some(email) => t!("desk-mail-goes-to", email = email.as_str()),
        None => t!("desk-no-address"),
    };
    let consequences = language::current().sentences([t!("desk-seats-go-back"), mail]);
    visit.page(title.clone(), move || {
        let seats = tickets.iter().map(|ticket| (say(&ticket.place), ticket.category.clone(), ticket.price)).collect();
        let carried =
            tickets.iter().map(|ticket| view! { <Hidden name="ticket" value=ticket.id.to_string() /> }).collect_view();
        let lead = format!("{} · {}", say(booking.shown_name()), say(&booking.performance));
        view! {
            <div class="narrow">
                <Heading title lead back=back(paths::DeskBooking(id), t!("desk-back-to-booking")) />
                <Form class="card form">
                    <SeatList seats total_label=t!("desk-no-longer-to-pay") />
                    {carried}
                    <p class="muted">{consequences}</p>
                    <div class="actions">
                        <button class="button primary">{t!("desk-cancel-button", count)}</button>
                        <a class="button" href=paths::DeskBooking(id)>
                            {t!("desk-keep-seats")}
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
