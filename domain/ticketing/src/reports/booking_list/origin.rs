//! Who sold a booking, and what brought its customer.

use std::collections::HashMap;

use base::{
    Result,
    ids::{AllocationId, BookingId},
    messages::{ToValue, Value},
    msg,
};
use sqlx::PgPool;

use crate::{
    orders::Booking,
    reports::{channel_label, staff_name},
};

#[derive(Debug)]
pub struct Origin {
    pub seller: Value,
    pub channel: Option<Value>,
    /// The one that an outside seller sold it from.
    pub allocation: Option<AllocationId>,
}

impl Origin {
    pub async fn of(db: &PgPool, booking: &Booking) -> Result<Self> {
        Self::of_each(db, std::slice::from_ref(booking)).await?.remove(&booking.id).ok_or_else(BookingId::not_found)
    }

    pub(super) async fn of_each(db: &PgPool, bookings: &[Booking]) -> Result<HashMap<BookingId, Self>> {
        let rows = sqlx::query!(
            r#"select booking.id as "id!: BookingId", sold_by is null as "is_online!", account.name as "staff?",
                      allocation.id as "allocation?: AllocationId", allocation.seller as "outside?",
                      channel.name as "channel?"
               from booking left join account on account.id = sold_by
                    left join allocation on allocation.booking_id = coalesce(split_from, booking.id)
                    left join channel on channel.id = channel_id
               where booking.id = any($1)"#,
            Vec::from_iter(bookings.iter().map(|booking| booking.id)) as _,
        );
        let origins = rows.fetch_all(db).await?.into_iter().map(|row| {
            let seller = match (row.outside, row.staff) {
                (Some(name), _) => name.to_value(),
                _ if row.is_online => msg!("list-online").to_value(),
                (None, name) => staff_name(&name.unwrap_or_default()),
            };
            (row.id, Self { seller, channel: row.channel.as_deref().map(channel_label), allocation: row.allocation })
        });
        Ok(origins.collect())
    }
}
