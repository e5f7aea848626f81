//! What the door is told: a verdict that can be read at arm's length, and the party under it.

use std::collections::BTreeMap;

use base::{
    error::Refusal,
    ids::{BookingId, PerformanceId},
    paging::Page,
};
use leptos::prelude::*;
use ticketing::{
    box_office::{
        door,
        door::{Door, Found, Obstacle},
    },
    halls::Place,
    ledger::Holding,
    orders::{Booking, Kind, Status, Ticket},
};

use super::{
    answer::{Answer, DoorResult},
    party, payment,
};
use crate::{
    components::{Action, Hidden, Tone, answered},
    request::{paths, say, t},
};

pub enum Outcome {
    Waiting,
    UnknownCode,
    Searched(Found),
    Party(Box<Booking>, Option<Answer>),
}

impl Outcome {
    pub fn bookings(&self) -> Vec<BookingId> {
        match self {
            Self::Searched(Found::Here(page)) => page.items.iter().map(|booking| booking.id).collect(),
            Self::Party(booking, _) => vec![booking.id],
            _ => Vec::new(),
        }
    }
}

/// There is always a banner, so that one never pushes a party's buttons down.
pub fn view(at: PerformanceId, outcome: Outcome, own: &[Holding]) -> AnyView {
    let ready = || banner(Tone::Info, t!("verdict-ready"), Vec::new());
    match outcome {
        Outcome::Waiting => ready(),
        Outcome::UnknownCode | Outcome::Searched(Found::Nothing) => {
            banner(Tone::Bad, t!("verdict-not-found"), vec![t!("verdict-not-found-hint")])
        }
        Outcome::Searched(Found::Elsewhere(performance)) => banner(
            Tone::Bad,
            t!("verdict-wrong-performance"),
            vec![t!("verdict-booking-is-for", performance = *performance)],
        ),
        Outcome::Searched(Found::Here(Page { items, next })) => {
            let count = items.len();
            let banner = match next {
                Some(_) => {
                    banner(Tone::Warn, t!("verdict-found-more", count), vec![t!("verdict-found-more-hint", count)])
                }
                None => banner(Tone::Info, t!("verdict-found", count), Vec::new()),
            };
            (banner, items.iter().map(|booking| party::card(at, booking, own)).collect_view()).into_any()
        }
        Outcome::Party(booking, answer) => {
            let verdict = answer.and_then(|answer| verdict(at, &booking, answer, own));
            (verdict.unwrap_or_else(ready), party::card(at, &booking, own)).into_any()
        }
    }
}

fn verdict(
    at: PerformanceId,
    booking: &Booking,
    Answer { result, tickets, news }: Answer,
    own: &[Holding],
) -> Option<AnyView> {
    let tickets: Vec<_> = booking.tickets.iter().filter(|ticket| tickets.contains(&ticket.id)).collect();
    let is_inside = |ticket: &&Ticket| ticket.cancelled_at.is_none() && ticket.checked_in_at.is_some();
    let undone = || banner(Tone::Info, t!("verdict-undone"), vec![say(booking.shown_name()), seats(&tickets)]);
    match result {
        DoorResult::Admitted => {
            // An answer that is given again may have been overtaken.
            let inside: Vec<_> = tickets.iter().copied().filter(is_inside).collect();
            if inside.is_empty() {
                refusal(at, booking, &tickets).or_else(|| Some(undone()))
            } else {
                Some(checked_in(booking, &inside))
            }
        }
        DoorResult::Refused | DoorResult::UnknownCode => refusal(at, booking, &tickets),
        DoorResult::OldCode => {
            let lines = vec![say(booking.shown_name()), seats(&tickets), t!("scan-code-replaced")];
            Some(banner(Tone::Bad, t!("verdict-old-code"), lines))
        }
        DoorResult::Paid if !own.is_empty() => Some(takings(booking, news)),
        DoorResult::Paid | DoorResult::PaymentUndone => {
            let mut lines = vec![say(booking.shown_name()), payment::balance(booking)];
            lines.extend(Some(news).filter(|news| matches!(result, DoorResult::PaymentUndone) && !news.is_empty()));
            Some(banner(Tone::Info, t!("verdict-payment-undone"), lines))
        }
        DoorResult::NotRecorded => {
            Some(banner(Tone::Warn, t!("verdict-not-recorded"), vec![say(booking.shown_name()), news]))
        }
        DoorResult::Undone => Some(undone()),
        DoorResult::NothingUndone => {
            Some(banner(Tone::Info, t!("verdict-nothing-undone"), vec![say(booking.shown_name())]))
        }
    }
}

fn refusal(at: PerformanceId, booking: &Booking, tickets: &[&Ticket]) -> Option<AnyView> {
    let ticket = tickets.first()?;
    let Obstacle { refusal, message } = door::obstacle(booking, ticket, Door { performance: at, any_day: false })?;
    let (tone, headline) = match refusal {
        Refusal::AlreadyCheckedIn => (Tone::Warn, t!("verdict-already-in")),
        Refusal::NotPaid if booking.status == Status::Expired => (Tone::Bad, t!("verdict-expired")),
        Refusal::NotPaid => (Tone::Bad, t!("verdict-not-paid")),
        Refusal::NotToday => (Tone::Bad, t!("verdict-not-today")),
        Refusal::TicketCancelled => (Tone::Bad, t!("verdict-cancelled")),
        _ => (Tone::Bad, t!("verdict-wrong-performance")),
    };
    let banner = banner(tone, headline, vec![say(booking.holder_of(ticket)), say(&ticket.place), say(message)]);
    Some((banner, (refusal == Refusal::NotToday).then(|| wrong_day(at, booking, tickets))).into_any())
}

fn checked_in(booking: &Booking, tickets: &[&Ticket]) -> AnyView {
    let mut types = BTreeMap::<_, usize>::new();
    tickets
        .iter()
        .filter_map(|ticket| party::ticket_type(booking, ticket))
        .for_each(|words| *types.entry(words).or_default() += 1);
    let types =
        types.into_iter().map(|(words, count)| if tickets.len() > 1 { format!("{count} × {words}") } else { words });
    // It may say something about paying, so it stands by the amount.
    let note = booking.note.as_ref().map(|note| t!("door-note", note));
    let name = if let [ticket] = tickets { booking.holder_of(ticket) } else { booking.shown_name() };
    let lines = [say(name), seats(tickets)].into_iter().chain(types);
    let lines = lines.chain(booking.answers.iter().map(answered)).chain(note);
    let is_due = booking.kind != Kind::Allocation && booking.balance.due() > 0;
    let class = if is_due { "good to-collect" } else { "good" };
    banner_of(class, t!("verdict-admit", count = tickets.len()), lines.chain([payment::balance(booking)]).collect())
}

/// It is green too, so it says if the party has yet to be checked in.
fn takings(booking: &Booking, news: String) -> AnyView {
    let is_due = booking.balance.due() > 0;
    let outside = booking.live_tickets().filter(|ticket| ticket.checked_in_at.is_none()).count();
    let lines = [
        Some(say(booking.shown_name())),
        (outside > 0).then(|| t!("verdict-not-in-yet", count = outside)),
        is_due.then(|| payment::balance(booking)),
        Some(news),
    ];
    let headline = if is_due { t!("verdict-part-paid") } else { t!("verdict-paid") };
    banner(Tone::Good, headline, lines.into_iter().flatten().collect())
}

fn seats(tickets: &[&Ticket]) -> String {
    match tickets {
        [ticket] => say(&ticket.place),
        several => say(Place::list(several.iter().map(|ticket| &ticket.place))),
    }
}

/// Far more often the door is open on the wrong date than the guests are meant to come early.
fn wrong_day(at: PerformanceId, booking: &Booking, tickets: &[&Ticket]) -> AnyView {
    let (id, tickets) = (booking.id.to_string(), party::carried(tickets));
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

fn banner(tone: Tone, headline: String, lines: Vec<String>) -> AnyView {
    banner_of(tone.class(), headline, lines)
}

fn banner_of(class: &str, headline: String, lines: Vec<String>) -> AnyView {
    let class = format!("verdict {class}");
    let lines = lines.into_iter().map(|line| view! { <p>{line}</p> }).collect_view();
    view! {
        <div class=class>
            <strong>{headline}</strong>
            {lines}
        </div>
    }
    .into_any()
}
