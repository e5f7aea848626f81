//! Writing a booking: the stock change, the booking, its tickets, its audit entry and its mail.
//! The statements are `issue_booking`, in the migrations.

use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::{PgConnection, types::Json};
use uuid::Uuid;

use super::{Booking, Ticket, record};
use crate::{
    Error, Result,
    accounts::Email,
    actor::Actor,
    audit::Change,
    ids::{BookingId, ChannelId, TicketId},
    inventory::{
        Performance,
        stock::{self, LockedSeat},
    },
    outbox::{self, Job},
    secret, text,
};

/// Someone who buys at the desk.
pub(crate) struct Guest {
    pub name: String,
    pub email: Option<Email>,
    pub phone: Option<String>,
    pub note: Option<String>,
}

impl Guest {
    pub fn search_text(&self) -> String {
        text::search_text([Some(self.name.as_str()), self.email.as_ref().map(Email::as_str), self.phone.as_deref()])
    }
}

pub(crate) enum Buyer {
    /// The seller themselves, under their account's name.
    Customer {
        channel: Option<ChannelId>,
    },
    Guest(Guest),
}

/// A booking with all but what the database gives it.
pub(super) struct Draft<'a> {
    id: BookingId,
    seller: Actor,
    performance: &'a Performance,
    buyer: Buyer,
    tickets: Vec<Ticket>,
}

/// What the database gives it.
pub(super) struct Written {
    pub reference: String,
    pub name: String,
    pub email: Option<Email>,
    pub created_at: DateTime<Utc>,
}

pub(crate) async fn issue(
    tx: &mut PgConnection,
    seller: Actor,
    id: BookingId,
    performance: &Performance,
    buyer: Buyer,
    seats: &[LockedSeat],
) -> Result<Booking> {
    let draft = Draft::new(id, seller, performance, buyer, seats);
    let written = sqlx::query_as!(
        Written,
        r#"select reference as "reference!", name as "name!", email as "email: Email", created_at as "created_at!"
           from issue_booking($1)"#,
        Json(&draft) as _,
    )
    .fetch_one(tx)
    .await
    .map_err(|cause| explain(cause, seats))?;
    Ok(draft.into_booking(written))
}

/// Why the database would not write a booking.
pub(super) fn explain(cause: sqlx::Error, seats: &[LockedSeat]) -> Error {
    match cause.as_database_error().and_then(|breach| breach.constraint()) {
        // The last line of defence, reached only if stock was wrong.
        Some("one_live_ticket_per_seat") => stock::taken(&seats.iter().collect::<Vec<_>>()),
        Some("a_customer_has_an_open_account") => Error::SignedOut,
        _ => cause.into(),
    }
}

impl<'a> Draft<'a> {
    pub fn new(id: BookingId, seller: Actor, performance: &'a Performance, buyer: Buyer, seats: &[LockedSeat]) -> Self {
        let mut seats: Vec<_> = seats.iter().collect();
        seats.sort_by_key(|seat| seat.ordinal);
        let tickets = seats.into_iter().map(|seat| Ticket {
            id: TicketId(Uuid::now_v7()),
            seat_id: seat.id,
            place: seat.place.clone(),
            category: seat.category.clone(),
            mark: seat.mark,
            price: performance.price(&seat.category),
            secret: secret::generate(),
            checked_in_at: None,
            cancelled_at: None,
        });
        Self { id, seller, performance, buyer, tickets: tickets.collect() }
    }

    pub fn into_booking(self, Written { reference, name, email, created_at }: Written) -> Booking {
        let (customer, phone, note) = match self.buyer {
            Buyer::Customer { .. } => (Some(self.seller.id), None, None),
            Buyer::Guest(guest) => (None, guest.phone, guest.note),
        };
        let (performance, created_at) = (self.performance.clone(), self.performance.hall.time_zone.at(created_at));
        Booking {
            id: self.id,
            reference,
            performance,
            customer,
            name,
            email,
            phone,
            note,
            created_at,
            tickets: self.tickets,
        }
    }
}

impl Serialize for Draft<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut booking = serde_json::json!({ "id": self.id, "performance_id": self.performance.id });
        match &self.buyer {
            Buyer::Customer { channel } => {
                (booking["customer_id"], booking["channel_id"]) =
                    (serde_json::json!(self.seller.id), serde_json::json!(channel));
            }
            Buyer::Guest(guest) => {
                let texts = [
                    ("name", Some(guest.name.as_str())),
                    ("email", guest.email.as_ref().map(Email::as_str)),
                    ("phone", guest.phone.as_deref()),
                    ("note", guest.note.as_deref()),
                ];
                texts.into_iter().for_each(|(column, text)| booking[column] = text.into());
                booking["search_text"] = guest.search_text().into();
            }
        }
        let tickets = self.tickets.iter().map(|ticket| {
            let Ticket { id, seat_id, category, price, secret, .. } = ticket;
            serde_json::json!({ "id": id, "seat_id": seat_id, "category": category, "price": price.minor, "secret": secret })
        });
        let seats = Change { field: "Seats".to_owned(), from: String::new(), to: record::places(&self.tickets) };
        let job = Job::BookingConfirmed { booking: self.id };
        let draft = serde_json::json!({
            "booking": booking, "tickets": tickets.collect::<Vec<_>>(), "seller": self.seller.id, "changes": [seats],
            "job_key": job.key(), "job": job, "request_id": outbox::request_id().as_deref(),
        });
        draft.serialize(serializer)
    }
}
