//! What the site gives a door so that it can go on without a network: its list, and its service worker.

use axum::{http::header, response::IntoResponse};
use base::text;
use ticketing::{
    box_office::kept_list::{self, Codes},
    orders::{Booking, Kind, Status, Ticket},
};

use super::{party, payment};
use crate::{
    components::answered,
    islands::kept_list::{KeptList, KeptParty, KeptTicket},
    request::{Reply, paths, say, t},
};

pub(super) async fn worker(_: paths::DoorWorker) -> Reply {
    let headers = [(header::CONTENT_TYPE.as_str(), "text/javascript"), ("service-worker-allowed", "/door")];
    Ok((headers, include_str!("worker.js")).into_response())
}

/// With no more about anybody than the door's own page shows, so without addresses and phone numbers.
pub fn worded(list: &kept_list::KeptList) -> KeptList {
    let party = |booking: &Booking| {
        let tickets = booking.tickets.iter().filter_map(|each| Some(ticket(booking, each, list.codes.get(&each.id)?)));
        party_of(booking, tickets.collect())
    };
    KeptList {
        as_of: list.as_of().rfc3339(),
        admits_from: list.admits_from().rfc3339(),
        keep_until: list.keep_until().rfc3339(),
        parties: list.bookings.iter().map(party).collect(),
    }
}

fn party_of(booking: &Booking, tickets: Vec<KeptTicket>) -> KeptParty {
    let arrives_together = booking.kind != Kind::Allocation;
    let nameless = KeptParty {
        booking_id: booking.id.to_string(),
        name: booking.reference.clone(),
        reference: booking.reference.clone(),
        search: text::search_key(&booking.reference),
        due: 0,
        balance: say(booking.shown_status()),
        notes: Vec::new(),
        arrives_together,
        tickets,
    };
    if booking.has_ended() {
        return nameless;
    }
    let friends = booking.live_tickets().filter_map(|ticket| ticket.handed_to.as_ref());
    let names = [&booking.name, &booking.reference].into_iter().chain(&booking.reading).chain(friends);
    let note = booking.note.as_ref().map(|note| t!("door-note", note));
    KeptParty {
        name: say(booking.shown_name()),
        search: Vec::from_iter(names.map(|name| text::search_key(name))).join(" "),
        due: if arrives_together { booking.balance.due() } else { 0 },
        balance: payment::balance(booking),
        notes: booking.answers.iter().map(answered).chain(note).collect(),
        ..nameless
    }
}

fn ticket(booking: &Booking, ticket: &Ticket, codes: &Codes) -> KeptTicket {
    let is_live = ticket.cancelled_at.is_none();
    let refusal = match booking.status {
        _ if !is_live => Some(t!("verdict-cancelled")),
        Status::Confirmed => None,
        _ => Some(t!("verdict-not-paid")),
    };
    KeptTicket {
        id: ticket.id.to_string(),
        hash: codes.hash.clone(),
        void_hashes: codes.void_hashes.clone(),
        seat: say(ticket.place.short()),
        kind: party::ticket_type(booking, ticket).filter(|_| is_live),
        holder: (is_live && ticket.handed_to.is_some()).then(|| say(booking.holder_of(ticket))),
        checked_in_at: ticket.checked_in_at.map(|time| time.rfc3339()),
        refusal,
    }
}
