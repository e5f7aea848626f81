//! A booking at the door, with a button for each ticket.

use base::ids::PerformanceId;
use leptos::prelude::*;
use ticketing::{
    box_office::door,
    ledger::Holding,
    orders::{Booking, Status, Ticket},
};

use super::payment;
use crate::{
    components::{Action, Badge, Hidden, Tone},
    request::{paths, say, t},
};

/// None if the booking is for another performance. `own` are the payments that this door may undo.
pub fn card(at: PerformanceId, booking: &Booking, own: &[Holding]) -> Option<AnyView> {
    let button = |to: String, label: String, class, tickets: &[&Ticket]| {
        let (id, tickets) = (booking.id.to_string(), carried(tickets));
        view! {
            <Action to label class>
                <Hidden name="booking" value=id />
                {tickets}
            </Action>
        }
        .into_any()
    };
    let rows = booking.tickets.iter().map(|ticket| {
        let control = match (ticket.cancelled_at, ticket.checked_in_at) {
            (Some(_), _) if booking.status != Status::Expired => {
                view! { <Badge tone=Tone::Bad text=t!("desk-cancelled") /> }.into_any()
            }
            _ if booking.status != Status::Confirmed => {
                view! { <Badge tone=Tone::Bad text=say(booking.status.label()) /> }.into_any()
            }
            // The badge takes the place of "Check in", so that another tap there does not undo it.
            (_, Some(time)) => (
                button(paths::UndoAdmit(at).into(), t!("door-undo"), "button", &[ticket]),
                view! { <Badge tone=Tone::Good text=t!("door-in-at", clock = time.clock()) /> },
            )
                .into_any(),
            _ => button(paths::Admit(at).into(), t!("door-check-in"), "button", &[ticket]),
        };
        view! {
            <li>
                <span>
                    {say(ticket.place.short())}
                    {ticket_type(booking, ticket).map(|words| view! { <small>{words}</small> })}
                </span>
                {control}
            </li>
        }
    });
    let waiting: Vec<_> = booking.live_tickets().filter(|ticket| ticket.checked_in_at.is_none()).collect();
    let standing = payment::standing(booking);
    let all = (waiting.len() > 1 && booking.status == Status::Confirmed).then(|| {
        button(
            paths::Admit(at).into(),
            t!("door-check-in-all", count = waiting.len(), standing),
            "button primary large",
            &waiting,
        )
    });
    let card = view! {
        <section class="card form party">
            <div>
                <h2>{say(booking.shown_name())}</h2>
                {booking.reading.clone().map(|reading| view! { <p class="muted">{reading}</p> })}
                <p class="muted">{booking.reference.clone()}" · "<strong>{standing}</strong></p>
                {booking.note.as_ref().map(|note| view! { <p><strong>{t!("door-note", note)}</strong></p> })}
            </div>
            {payment::buttons(at, booking)}
            {all}
            <ul>{rows.collect_view()}</ul>
            {payment::undo_buttons(at, booking, own)}
        </section>
    };
    (booking.performance.id == at).then(|| card.into_any())
}

/// "Student: check student card". None for a standard ticket.
pub fn ticket_type(booking: &Booking, ticket: &Ticket) -> Option<String> {
    let name = ticket.ticket_type.as_ref()?;
    Some(door::note(booking, ticket).map_or_else(|| name.clone(), |note| t!("door-type-and-note", name, note)))
}

pub fn carried(tickets: &[&Ticket]) -> AnyView {
    tickets
        .iter()
        .map(|ticket| view! { <Hidden name="ticket" value=ticket.id.to_string() /> })
        .collect_view()
        .into_any()
}
