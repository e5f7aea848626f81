//! What the door is told: a verdict that can be read at arm's length, and the party under it.

use crate::request::say;
use crate::request::t;
use base::{
    error::Refusal,
    ids::{PerformanceId, TicketId},
};
use leptos::prelude::*;
use ticketing::{
    box_office::{
        door,
        door::{Door, Obstacle},
    },
    halls::Place,
    orders::{Booking, Ticket},
};

use crate::{
    components::{Action, Badge, Hidden, Tone},
    request::paths,
};

pub enum Outcome {
    Waiting,
    Found(Vec<Booking>),
    Party { booking: Box<Booking>, admitted: Vec<TicketId>, refused: Vec<TicketId> },
}

pub fn view(at: PerformanceId, outcome: Outcome) -> AnyView {
    match outcome {
        Outcome::Waiting => banner(Tone::Info, t!("verdict-ready"), Vec::new()),
        Outcome::Found(bookings) if bookings.is_empty() => {
            banner(Tone::Bad, t!("verdict-not-found"), vec![t!("verdict-not-found-hint")])
        }
        Outcome::Found(bookings) => bookings.iter().map(|booking| party(at, booking)).collect_view().into_any(),
        Outcome::Party { booking, admitted, refused } => {
            (verdict(at, &booking, &admitted, &refused), party(at, &booking)).into_any()
        }
    }
}

fn verdict(at: PerformanceId, booking: &Booking, admitted: &[TicketId], refused: &[TicketId]) -> Option<AnyView> {
    let refused: Vec<_> = refused.iter().filter_map(|&id| booking.ticket(id).ok()).collect();
    if let Some(ticket) = refused.first() {
        let Obstacle { refusal, message } = door::obstacle(booking, ticket, Door { performance: at, any_day: false })?;
        let (tone, headline) = match refusal {
            Refusal::AlreadyCheckedIn => (Tone::Warn, t!("verdict-already-in")),
            Refusal::NotToday => (Tone::Bad, t!("verdict-not-today")),
            Refusal::TicketCancelled => (Tone::Bad, t!("verdict-cancelled")),
            _ => (Tone::Bad, t!("verdict-wrong-performance")),
        };
        let banner = banner(tone, headline, vec![say(booking.shown_name()), say(&ticket.place), say(message)]);
        return Some((banner, (refusal == Refusal::NotToday).then(|| wrong_day(at, booking, &refused))).into_any());
    }
    let tickets: Vec<_> = booking
        .live_tickets()
        .filter(|ticket| admitted.contains(&ticket.id) && ticket.checked_in_at.is_some())
        .collect();
    let seats = match tickets.as_slice() {
        [] => return None,
        [ticket] => say(&ticket.place),
        several => say(Place::list(several.iter().map(|ticket| &ticket.place))),
    };
    let due = booking.performance.currency.amount(tickets.iter().map(|ticket| ticket.price.minor).sum());
    // It may say that the party has paid at the desk, so it stands by the amount.
    let note = booking.note.as_ref().map(|note| t!("door-note", note));
    let lines = [say(booking.shown_name()), seats].into_iter().chain(note).chain([t!("verdict-due", due)]);
    Some(banner(Tone::Good, t!("verdict-admit", count = tickets.len()), lines.collect()))
}

/// Far more often the door is open on the wrong date than the guests are meant to come early.
fn wrong_day(at: PerformanceId, booking: &Booking, tickets: &[&Ticket]) -> AnyView {
    let (id, tickets) = (booking.id.to_string(), carried(tickets));
    view! {
        <div class="actions">
            <a class="button primary" href=paths::Doors>{t!("door-open-today")}</a>
            <Action to=paths::Admit(at) label=t!("door-admit-anyway")>
                <Hidden name="booking" value=id />
                <Hidden name="any_day" value="yes" />
                {tickets}
            </Action>
        </div>
    }
    .into_any()
}

fn carried(tickets: &[&Ticket]) -> AnyView {
    tickets
        .iter()
        .map(|ticket| view! { <Hidden name="ticket" value=ticket.id.to_string() /> })
        .collect_view()
        .into_any()
}

fn banner(tone: Tone, headline: String, lines: Vec<String>) -> AnyView {
    let lines = lines.into_iter().map(|line| view! { <p>{line}</p> }).collect_view();
    view! {
        <div class=format!("verdict {}", tone.class())>
            <strong>{headline}</strong>
            {lines}
        </div>
    }
    .into_any()
}

fn party(at: PerformanceId, booking: &Booking) -> Option<AnyView> {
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
            (Some(_), _) => view! { <Badge tone=Tone::Bad text=t!("desk-cancelled") /> }.into_any(),
            (_, Some(time)) => (
                view! { <Badge tone=Tone::Good text=t!("door-in-at", clock = time.clock()) /> },
                button(paths::UndoAdmit(at).into(), t!("door-undo"), "button", &[ticket]),
            )
                .into_any(),
            _ => button(paths::Admit(at).into(), t!("door-check-in"), "button", &[ticket]),
        };
        view! {
            <li>
                <span>{say(ticket.place.short())}</span>
                {control}
            </li>
        }
    });
    let waiting: Vec<_> = booking.live_tickets().filter(|ticket| ticket.checked_in_at.is_none()).collect();
    let due = booking.performance.currency.amount(waiting.iter().map(|ticket| ticket.price.minor).sum());
    let all = (waiting.len() > 1).then(|| {
        button(
            paths::Admit(at).into(),
            t!("door-check-in-all", count = waiting.len(), due),
            "button primary large",
            &waiting,
        )
    });
    let card = view! {
        <section class="card form party">
            <div>
                <h2>{say(booking.shown_name())}</h2>
                {booking.reading.clone().map(|reading| view! { <p class="muted">{reading}</p> })}
                <p class="muted">{t!("door-party-total", reference = booking.reference, total = booking.total())}</p>
                {booking.note.as_ref().map(|note| view! { <p><strong>{t!("door-note", note)}</strong></p> })}
            </div>
            {all}
            <ul>{rows.collect_view()}</ul>
        </section>
    };
    (booking.performance.id == at).then(|| card.into_any())
}
