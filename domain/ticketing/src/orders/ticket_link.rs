//! A mailed link to a booking's tickets, for someone who booked at the desk and has no account.

use base::{Result, ids::BookingId, secret};
use sqlx::{PgConnection, PgPool};

use super::{Booking, record};

pub async fn issue(db: &mut PgConnection, booking: BookingId) -> Result<String> {
    let token = secret::generate();
    sqlx::query!("insert into ticket_link (hash, booking_id) values ($1, $2)", secret::hash(&token), booking.0)
        .execute(db)
        .await?;
    Ok(token)
}

pub async fn open(db: &PgPool, token: &str) -> Result<Booking> {
    let mut connection = db.acquire().await?;
    let id = sqlx::query_scalar!("select booking_id from ticket_link where hash = $1", secret::hash(token))
        .fetch_optional(&mut *connection)
        .await?
        .ok_or_else(BookingId::not_found)?;
    record::load(&mut connection, id).await
}
