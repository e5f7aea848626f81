//! Cancelling some or all of a booking's tickets.

use base::ids::TicketId;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{box_office, halls::Place, orders::Cancelled};

use super::without_tickets;
use crate::{
    components::{Form, Heading, Hidden, Notice, SeatList, Tone, back},
    request::{Fields, Flash, Reply, Visit, language, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct CancelForm {
    ticket: Vec<TicketId>,
    seen: Option<String>,
}

pub async fn page(paths::DeskCancel(id): paths::DeskCancel, visit: Visit, fields: Fields) -> Reply {
    let booking = box_office::booking(visit.db(), visit.actor()?, id).await?;
    let tickets = booking.live_of(&fields.read::<CancelForm>()?.ticket);
    if tickets.is_empty() {
        return without_tickets(&fields).see(paths::DeskBooking(id));
    }
    let (count, seen) = (tickets.len(), booking.edition_of(&tickets));
    let title = t!("desk-cancel-title", count);
    let lead = format!("{} · {}", say(booking.shown_name()), say(&booking.performance));
    let mail = match &booking.email {
        Some(email) => t!("desk-mail-goes-to", email = email.as_str()),
        None => t!("desk-no-address"),
    };
    let consequences = language::current().sentences([t!("desk-seats-go-back"), mail]);
    let inside = Vec::from_iter(tickets.iter().filter(|ticket| ticket.checked_in_at.is_some()).map(|used| &used.place));
    let warning =
        (!inside.is_empty()).then(|| t!("desk-cancel-checked-in", count = inside.len(), seats = Place::list(inside)));
    let seats = tickets.iter().map(|ticket| (say(&ticket.place), ticket.category.clone(), ticket.price)).collect();
    let ids: Vec<_> = tickets.iter().map(|ticket| ticket.id.to_string()).collect();

    visit.form(title.clone(), fields, move || {
        view! {
            <div class="narrow">
                <Heading title lead back=back(paths::DeskBooking(id), t!("desk-back-to-booking")) />
                <Form class="card form">
                    {warning.map(|warning| view! { <Notice tone=Tone::Warn>{warning}</Notice> })}
                    <SeatList seats total_label=t!("desk-no-longer-to-pay") />
                    {ids.into_iter().map(|value| view! { <Hidden name="ticket" value /> }).collect_view()}
                    <Hidden name="seen" value=seen />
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
    let form: CancelForm = fields.read()?;
    let flash = match box_office::cancel(visit.db(), visit.actor()?, id, &form.ticket, form.seen.as_deref()).await {
        Ok(Cancelled { tickets, .. }) if tickets.is_empty() => without_tickets(&fields),
        Ok(Cancelled { tickets, .. }) => Flash::good(t!("desk-cancelled-tickets", count = tickets.len())),
        Err(error) => return page(paths::DeskCancel(id), visit, fields.refused(error)?).await,
    };
    flash.see(paths::DeskBooking(id))
}
