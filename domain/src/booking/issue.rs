//! Writing a booking: the stock change, the booking, its tickets, its audit entry and its mail.

use sqlx::PgConnection;
use uuid::Uuid;

use super::{Booking, record};
use crate::{
    Result,
    accounts::{Account, Email},
    actor::Actor,
    audit,
    error::OnConstraint,
    ids::{AccountId, BookingId, ChannelId},
    inventory::{
        Performance,
        stock::{self, Becomes, LockedSeat},
    },
    outbox::Job,
    secret, text,
};

pub(crate) struct Buyer {
    pub account: Option<AccountId>,
    pub name: String,
    pub email: Option<Email>,
    pub phone: Option<String>,
    pub note: Option<String>,
    pub channel: Option<ChannelId>,
}

impl Buyer {
    pub fn search_text(&self) -> String {
        let parts = [Some(self.name.as_str()), self.email.as_ref().map(Email::as_str), self.phone.as_deref()];
        parts.into_iter().flatten().map(text::search_key).collect::<Vec<_>>().join(" ")
    }
}

impl From<Account> for Buyer {
    fn from(account: Account) -> Self {
        Self {
            account: Some(account.id),
            name: account.name,
            email: account.email,
            phone: None,
            note: None,
            channel: None,
        }
    }
}

pub(crate) async fn issue(
    tx: &mut PgConnection,
    seller: Actor,
    id: BookingId,
    performance: &Performance,
    buyer: Buyer,
    seats: &[LockedSeat],
) -> Result<Booking> {
    let seat_ids: Vec<_> = seats.iter().map(|seat| seat.id).collect();
    stock::set(tx, performance.id, &seat_ids, Becomes::Booked).await?;

    sqlx::query!(
        "with booked as (
             insert into booking (id, performance_id, customer_id, name, email, phone, note, search_text, channel_id)
             values ($1, $2, $3, $4, $5, $6, $7, $8, $9)
         )
         insert into ticket (booking_id, performance_id, id, seat_id, category, price, secret)
         select $1, $2, * from unnest($10::uuid[], $11::bigint[], $12::text[], $13::bigint[], $14::text[])",
        id.0,
        performance.id.0,
        buyer.account.map(|account| account.0),
        buyer.name,
        buyer.email.as_ref().map(Email::as_str),
        buyer.phone,
        buyer.note,
        buyer.search_text(),
        buyer.channel.map(|channel| channel.0),
        &seats.iter().map(|_| Uuid::now_v7()).collect::<Vec<_>>(),
        seat_ids as _,
        &seats.iter().map(|seat| seat.category.clone()).collect::<Vec<_>>(),
        &seats.iter().map(|seat| performance.price(&seat.category).minor).collect::<Vec<_>>(),
        &seats.iter().map(|_| secret::generate()).collect::<Vec<_>>(),
    )
    .execute(&mut *tx)
    .await
    // The last line of defence, reached only if stock was wrong.
    .on_constraint("one_live_ticket_per_seat", || stock::taken(&seats.iter().collect::<Vec<_>>()))?;

    let booking = record::load(tx, id).await?;
    audit::Entry::new("Booked", id.0, &booking.reference)
        .with("Seats", record::places(&booking.tickets))
        .record(tx, seller)
        .await?;
    Job::BookingConfirmed { booking: id }.enqueue(tx).await?;
    Ok(booking)
}
