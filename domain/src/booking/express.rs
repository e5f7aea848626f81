//! The usual booking in one round trip instead of ten.
//!
//! It applies the rules to the performance as it was last read, for a customer who is assumed to
//! have nothing else there. `book_express`, in the migrations, takes the same locks as `book`, and
//! writes only if those assumptions are true. Whatever is unusual is left to `book`.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use moka::future::Cache;
use sqlx::{PgPool, types::Json};
use uuid::Uuid;

use super::{
    Booking, IdempotencyKey, Order, Shopper, Wanted,
    admission::Standing,
    issue::{Buyer, Draft, Written, explain},
};
use crate::{
    Result,
    accounts::Email,
    ids::{BookingId, PerformanceId, SeatId},
    inventory::{Layout, Performance, Sale, performance, stock},
};

/// Only those that were on sale. Each use checks the version, so the lifetime is for the show's title.
static ON_SALE: LazyLock<Cache<PerformanceId, Arc<Performance>>> =
    LazyLock::new(|| Cache::builder().time_to_live(Duration::from_secs(1)).build());

/// None if the order is not a usual one. Nothing has then been written.
pub(super) async fn book(db: &PgPool, shopper: Shopper, order: &Order) -> Result<Option<Booking>> {
    let Wanted::These(wanted) = &order.seats else { return Ok(None) };
    let Some(performance) = on_sale(db, order.performance).await else { return Ok(None) };
    let layout = Layout::of(db, &performance.hall).await?;
    let Some(seats) = stock::as_if_locked(&layout, wanted) else { return Ok(None) };
    if Standing::default().check_count(&performance, seats.len()).is_err() {
        return Ok(None);
    }

    let (customer, terms) = (shopper.actor, &performance.terms);
    let buyer = Buyer::Customer { channel: order.channel };
    let draft = Draft::new(BookingId(Uuid::now_v7()), customer, &performance, buyer, &seats);
    let row = sqlx::query!(
        r#"select (made).reference, (made).name, (made).email as "email: Email", (made).created_at,
                  taken as "taken: Vec<SeatId>"
           from book_express($1, $2, $3, $4, $5, $6, $7::text::xid, $8, $9, $10, $11, $12)"#,
        Json(&draft) as _,
        customer.id.0,
        order.key.as_str(),
        IdempotencyKey::fingerprint(&order.request())?,
        &**wanted as _,
        performance.id.0,
        performance.version,
        layout.revision,
        performance.sale_closes_at().utc(),
        terms.needs_confirmed_email,
        terms.max_seats_per_customer.is_some(),
        // A hold has passed these rules already.
        terms.no_single_gaps || shopper.require_turn(&performance).is_err(),
    )
    .fetch_one(db)
    .await
    .map_err(|cause| explain(cause, &seats))?;

    let taken = row.taken.unwrap_or_default();
    stock::require(&seats, |seat| !taken.contains(&seat.id))?;
    let (Some(reference), Some(name), Some(created_at)) = (row.reference, row.name, row.created_at) else {
        return Ok(None);
    };
    Ok(Some(draft.into_booking(Written { reference, name, email: row.email, created_at })))
}

async fn on_sale(db: &PgPool, id: PerformanceId) -> Option<Arc<Performance>> {
    let read = async { performance::load(db, id).await.ok().filter(|read| read.sale() == Sale::Open).map(Arc::new) };
    ON_SALE.optionally_get_with(id, Box::pin(read)).await
}
