//! Personal data: handing it over, and erasing it on request or when its time is up.

mod close;
mod erase;
mod export;
mod guests;
mod on_request;
mod person;
mod prune;

use base::Result;
pub use close::{Closing, close_account, closing};
pub use export::{export, export_customer};
pub use on_request::{Erasure, erase_customer, erasure};
pub use prune::prune;
use sqlx::PgPool;

/// One batch of the bookings that have been kept long enough, or after those of the records. False if none is left.
pub async fn erase_expired(db: &PgPool) -> Result<bool> {
    Ok(erase::erase_old_bookings(db).await? || erase::delete_old_records(db).await? || guests::forget(db).await?)
}
