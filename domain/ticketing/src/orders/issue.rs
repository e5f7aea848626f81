//! Writing bookings. For each: the stock change, the booking, its tickets, its key, its audit entry
//! and its mail, all in the one statement of `issue.sql`.

use accounts::Email;
use base::{
    Error, Result,
    audit::Change,
    error::OnConstraint,
    ids::{AccountId, BookingId, ChannelId, PerformanceId, SeatId, TicketId},
    messages::Language,
    outbox::Job,
    secret,
};
use serde::Serialize;
use sqlx::{PgConnection, types::Json};
use uuid::Uuid;

use super::{Booking, Event, Line, Placed, Quote, Status, Ticket};
use crate::{programme::Performance, stock};

/// In the order of `sales`, whose seats are locked.
pub(super) async fn write(
    tx: &mut PgConnection,
    performance: &Performance,
    sales: &[(&Placed, &Quote)],
) -> Result<Vec<Booking>> {
    let drafts: Vec<_> = sales.iter().map(|&(placed, quote)| Draft::new(placed, quote)).collect();
    let lines = sales.iter().flat_map(|(_, quote)| &quote.lines);
    let mut rows = sqlx::query_file!(
        "src/orders/issue.sql",
        Json(&drafts) as _,
        performance.id.0,
        performance.cancel_deadline().utc()
    )
    .fetch_all(tx)
    .await
    // The last line of defence, reached only if stock was wrong.
    .on_constraint("one_live_ticket_per_seat", || {
        stock::taken(&Vec::from_iter(lines.map(|line| (line.seat, &line.place))))
    })?;
    let booking = |draft: Draft| {
        // Its customer's account has just been closed.
        let row = rows.swap_remove(rows.iter().position(|row| row.id == draft.id).ok_or(Error::SignedOut)?);
        Ok(Booking {
            id: draft.id,
            reference: row.reference,
            status: Status::Confirmed,
            performance: performance.clone(),
            customer: draft.customer_id,
            name: row.name,
            reading: row.reading,
            email: row.email,
            phone: row.phone,
            note: draft.note.map(str::to_owned),
            language: draft.language.and_then(Language::find),
            is_erased: false,
            created_at: performance.hall.time_zone.at(row.created_at),
            cancel_until: performance.cancel_deadline(),
            version: 1,
            tickets: draft.tickets,
        })
    };
    drafts.into_iter().map(booking).collect()
}

/// A booking as `issue.sql` reads it.
#[derive(Serialize)]
struct Draft<'a> {
    id: BookingId,
    performance_id: PerformanceId,
    seller_id: AccountId,
    customer_id: Option<AccountId>,
    channel_id: Option<ChannelId>,
    name: Option<&'a str>,
    reading: Option<&'a str>,
    email: Option<&'a str>,
    phone: Option<&'a str>,
    note: Option<&'a str>,
    language: Option<&'a str>,
    key: &'a str,
    fingerprint: String,
    entries: Vec<EntryRow>,
    jobs: Vec<JobRow>,
    request_id: Option<&'a str>,
    #[serde(serialize_with = "ticket_rows")]
    tickets: Vec<Ticket>,
}

#[derive(Serialize)]
struct EntryRow {
    action: &'static str,
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct JobRow {
    key: String,
    payload: Job,
}

impl<'a> Draft<'a> {
    fn new(placed: &'a Placed, quote: &Quote) -> Self {
        let (id, guest) = (BookingId(Uuid::now_v7()), placed.guest.as_ref());
        let tickets: Vec<_> = quote.lines.iter().cloned().map(ticket).collect();
        let event = Event::Booked { booking: id, tickets: &tickets };
        let entries =
            event.entries().into_iter().map(|entry| EntryRow { action: entry.action.name(), changes: entry.changes });
        let jobs = event.jobs().into_iter().map(|payload| JobRow { key: payload.key(), payload });
        Self {
            id,
            performance_id: placed.order.performance,
            seller_id: placed.seller,
            customer_id: placed.policy.customer(),
            channel_id: placed.order.channel,
            name: guest.map(|guest| guest.name.as_str()),
            reading: guest.and_then(|guest| guest.reading.as_deref()),
            email: guest.and_then(|guest| guest.email.as_ref()).map(Email::as_str),
            phone: guest.and_then(|guest| guest.phone.as_deref()),
            note: guest.and_then(|guest| guest.note.as_deref()),
            language: placed.order.language.map(Language::code),
            key: placed.order.key.as_str(),
            fingerprint: format!("\\x{}", hex::encode(&placed.fingerprint)),
            entries: entries.collect(),
            jobs: jobs.collect(),
            request_id: placed.request_id.as_deref(),
            tickets,
        }
    }
}

fn ticket(Line { seat, place, category, mark, price }: Line) -> Ticket {
    let (id, secret) = (TicketId(Uuid::now_v7()), secret::generate());
    Ticket { id, seat_id: seat, place, category, mark, price, secret, checked_in_at: None, cancelled_at: None }
}

fn ticket_rows<S: serde::Serializer>(tickets: &[Ticket], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Row<'a> {
        id: TicketId,
        seat_id: SeatId,
        category: &'a str,
        price: i64,
        secret: &'a str,
    }
    serializer.collect_seq(tickets.iter().map(|Ticket { id, seat_id, category, price, secret, .. }| Row {
        id: *id,
        seat_id: *seat_id,
        category,
        price: price.minor,
        secret,
    }))
}
