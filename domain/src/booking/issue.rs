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
    ids::{AccountId, BookingId},
    inventory::{
        Performance,
        stock::{self, Becomes, LockedSeat},
    },
    outbox::Job,
    secret,
};

pub(crate) struct Buyer {
    pub account: Option<AccountId>,
    pub name: String,
    pub email: Option<Email>,
}

impl From<Account> for Buyer {
    fn from(account: Account) -> Self {
        Self { account: Some(account.id), name: account.name, email: account.email }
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
             insert into booking (id, performance_id, customer_id, name, email) values ($1, $2, $3, $4, $5)
         )
         insert into ticket (booking_id, performance_id, id, seat_id, category, price, secret)
         select $1, $2, * from unnest($6::uuid[], $7::bigint[], $8::text[], $9::bigint[], $10::text[])",
        id.0,
        performance.id.0,
        buyer.account.map(|account| account.0),
        buyer.name,
        buyer.email.as_ref().map(Email::as_str),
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
