//! A booking at the door, with a button for each ticket.

use std::cmp::Reverse;

use base::ids::PerformanceId;
use leptos::prelude::*;
use ticketing::{
    box_office::door,
    ledger::Holding,
    orders::{Booking, Kind, Status, Ticket},
};

use super::payment;
use crate::{
    components::{Action, Badge, Hidden, Tone, answered},
    request::{paths, say, t},
};

/// With one button. The answer names each ticket, and has to fit in a cookie.
const MOST_AT_ONCE: usize = 64;
const MOST_SHOWN: usize = 500;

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
    let rows = shown(booking).into_iter().map(|ticket| {
        let control = match (ticket.cancelled_at, ticket.checked_in_at) {
            (Some(_), _) if booking.status != Status::Expired => {
                view! { <Badge tone=Tone::Bad text=t!("desk-cancelled") /> }.into_any()
            }
            _ if booking.status != Status::Confirmed => {
                view! { <Badge tone=Tone::Bad text=say(booking.shown_status()) /> }.into_any()
            }
            // The badge takes the place of "Check in", so that another tap there does not undo it.
            (_, Some(time)) => (
                button(paths::UndoAdmit(at).into(), t!("door-undo"), "button", &[ticket]),
                view! { <Badge tone=Tone::Good text=t!("door-in-at", clock = time.clock()) /> },
            )
                .into_any(),
            _ => button(paths::Admit(at).into(), t!("door-check-in"), "button", &[ticket]),
        };
        let friend = ticket.handed_to.as_ref().map(|_| view! { <small>{say(booking.holder_of(ticket))}</small> });
        // The scanner notes these two, for when it has to go by its list.
        view! {
            <li data-ticket=ticket.id.to_string() data-in=ticket.checked_in_at.map(|time| time.clock())>
                <span>
                    {say(ticket.place.short())}
                    {friend}
                    {ticket_type(booking, ticket).map(|words| view! { <small>{words}</small> })}
                </span>
                {control}
            </li>
        }
    });
    // A friend who was handed a ticket comes separately.
    let is_waiting = |ticket: &&Ticket| ticket.checked_in_at.is_none() && ticket.handed_to.is_none();
    let waiting: Vec<_> = booking.live_tickets().filter(is_waiting).collect();
    let balance = payment::balance(booking);
    // An outside seller's customers are strangers to each other.
    let arrives_together = booking.kind != Kind::Allocation;
    let all = (waiting.len() > 1 && booking.status == Status::Confirmed && arrives_together).then(|| {
        let label = match waiting.len() {
            count @ ..=MOST_AT_ONCE => t!("door-check-in-all", count, balance),
            outside => t!("door-check-in-next", count = MOST_AT_ONCE, outside),
        };
        button(paths::Admit(at).into(), label, "button primary large", &waiting[..waiting.len().min(MOST_AT_ONCE)])
    });
    let answers = booking.answers.iter().map(|answer| view! { <p><strong>{answered(answer)}</strong></p> });
    let card = view! {
        <section class="card form party">
            <div>
                <h2>{say(booking.shown_name())}</h2>
                {booking.reading.clone().map(|reading| view! { <p class="muted">{reading}</p> })}
                <p class="muted">{booking.reference.clone()}" · "<strong>{balance}</strong></p>
                {booking.note.as_ref().map(|note| view! { <p><strong>{t!("door-note", note)}</strong></p> })}
                {answers.collect_view()}
            </div>
            {payment::buttons(at, booking)}
            {all}
            <ul>{rows.collect_view()}</ul>
            {payment::undo_buttons(at, booking, own)}
        </section>
    };
    (booking.performance.id == at).then(|| card.into_any())
}

/// Of a very large party: the latest to go in, who may have been a mistake, and the first who are still outside.
fn shown(booking: &Booking) -> Vec<&Ticket> {
    if booking.tickets.len() <= MOST_SHOWN {
        return booking.tickets.iter().collect();
    }
    let (mut inside, outside): (Vec<_>, Vec<_>) =
        booking.live_tickets().partition(|ticket| ticket.checked_in_at.is_some());
    inside.sort_by_key(|ticket| Reverse(ticket.checked_in_at));
    inside.into_iter().take(MOST_AT_ONCE).chain(outside).take(MOST_SHOWN).collect()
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
