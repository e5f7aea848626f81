//! Writing bookings. For each: the stock change, the booking, its tickets, its key, its audit entry
//! and its mail, all in the one statement of `issue.sql`.

use std::sync::Arc;

use serde::Serialize;
use sqlx::{PgConnection, types::Json};
use uuid::Uuid;

use super::{Agreement, Booking, Ticket, idempotency::Claimed, record};
use crate::{
    Error, Result,
    accounts::Email,
    audit::Change,
    error::OnConstraint,
    ids::{AccountId, BookingId, ChannelId, PerformanceId, SeatId, TicketId},
    inventory::{
        Performance,
        stock::{self, LockedSeat},
    },
    outbox::{self, Job},
    secret,
};

/// Someone who buys at the desk.
#[derive(Default)]
pub(crate) struct Guest {
    pub name: String,
    pub email: Option<Email>,
    pub phone: Option<String>,
    pub note: Option<String>,
}

pub(crate) enum Buyer {
    /// The one who claimed the key, under their account's name.
    Customer {
        channel: Option<ChannelId>,
    },
    Guest(Guest),
}

/// A booking as `issue.sql` reads it.
#[derive(Serialize)]
pub(crate) struct Draft {
    id: BookingId,
    performance_id: PerformanceId,
    seller_id: AccountId,
    customer_id: Option<AccountId>,
    channel_id: Option<ChannelId>,
    name: Option<String>,
    email: Option<String>,
    phone: Option<String>,
    note: Option<String>,
    key: String,
    fingerprint: String,
    changes: [Change; 1],
    job_key: String,
    job: Job,
    request_id: Option<String>,
    #[serde(serialize_with = "ticket_rows")]
    tickets: Vec<Ticket>,
}

impl Draft {
    /// `seats` are locked, and open to the buyer.
    pub fn new(
        claim: Claimed,
        performance: &Performance,
        buyer: Buyer,
        seats: &[LockedSeat],
        agreed: &Agreement,
    ) -> Result<Self> {
        let mut seats: Vec<_> = seats.iter().collect();
        seats.sort_by_key(|seat| seat.ordinal);
        let tickets = seats.into_iter().map(|seat| ticket(performance, seat)).collect::<Result<Vec<_>>>()?;
        let lines = tickets.iter().map(|ticket| (ticket.seat_id, ticket.price.minor, ticket.mark));
        agreed.require_kept(performance, &Agreement::to(performance, lines))?;
        let id = BookingId(Uuid::now_v7());
        let job = Job::BookingConfirmed { booking: id };
        let (customer_id, channel_id, guest) = match buyer {
            Buyer::Customer { channel } => (Some(claim.caller), channel, Guest::default()),
            Buyer::Guest(guest) => (None, None, guest),
        };
        Ok(Self {
            id,
            performance_id: performance.id,
            seller_id: claim.caller,
            customer_id,
            channel_id,
            name: customer_id.is_none().then_some(guest.name),
            email: guest.email.map(|email| email.to_string()),
            phone: guest.phone,
            note: guest.note,
            key: claim.key.as_str().to_owned(),
            fingerprint: format!("\\x{}", hex::encode(claim.fingerprint)),
            changes: [Change { field: "Seats".to_owned(), from: String::new(), to: record::places(&tickets) }],
            job_key: job.key(),
            job,
            request_id: outbox::request_id().as_deref().map(str::to_owned),
            tickets,
        })
    }

    /// For a draft that is made outside its request's task.
    pub fn caused_by(self, request_id: Option<&Arc<str>>) -> Self {
        Self { request_id: request_id.map(|id| id.to_string()), ..self }
    }
}

fn ticket(performance: &Performance, seat: &LockedSeat) -> Result<Ticket> {
    Ok(Ticket {
        id: TicketId(Uuid::now_v7()),
        seat_id: seat.id,
        place: seat.place.clone(),
        category: seat.category.clone(),
        mark: seat.mark,
        price: seat.price(performance)?,
        secret: secret::generate(),
        checked_in_at: None,
        cancelled_at: None,
    })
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

pub(crate) async fn issue(
    tx: &mut PgConnection,
    performance: &Performance,
    draft: Draft,
    seats: &[LockedSeat],
) -> Result<Booking> {
    let issued = issue_all(tx, performance, vec![draft]).await;
    // The last line of defence, reached only if stock was wrong.
    let mut issued = issued.on_constraint("one_live_ticket_per_seat", || stock::taken(&Vec::from_iter(seats)))?;
    issued.pop().flatten().ok_or(Error::SignedOut)
}

/// In the order of `drafts`. None for one whose customer's account has just been closed.
pub(super) async fn issue_all(
    tx: &mut PgConnection,
    performance: &Performance,
    drafts: Vec<Draft>,
) -> sqlx::Result<Vec<Option<Booking>>> {
    let mut rows = sqlx::query_file!(
        "src/booking/issue.sql",
        Json(&drafts) as _,
        performance.id.0,
        performance.cancel_deadline().utc()
    )
    .fetch_all(tx)
    .await?;
    let booking = |draft: Draft| {
        let row = rows.swap_remove(rows.iter().position(|row| row.id == draft.id)?);
        Some(Booking {
            id: draft.id,
            reference: row.reference,
            performance: performance.clone(),
            customer: draft.customer_id,
            name: row.name,
            email: row.email,
            phone: draft.phone,
            note: draft.note,
            created_at: performance.hall.time_zone.at(row.created_at),
            cancel_until: performance.cancel_deadline(),
            version: 1,
            tickets: draft.tickets,
        })
    };
    Ok(drafts.into_iter().map(booking).collect())
}
