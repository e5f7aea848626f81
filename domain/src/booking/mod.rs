//! Holding, booking and cancelling seats. Start reading at `book.rs`.
//!
//! Locks are always taken in one order, so nothing deadlocks: idempotency key, performance,
//! customer, booking, then seats by id.

pub(crate) mod admission;
mod agreement;
pub mod batch;
pub(crate) mod best;
mod book;
mod calendar;
pub(crate) mod cancel;
mod choice;
mod gaps;
pub mod hold;
pub(crate) mod idempotency;
pub(crate) mod issue;
mod mine;
pub(crate) mod record;
mod take;
pub mod ticket_link;

pub use admission::Shopper;
pub use agreement::Agreement;
pub use best::together;
pub use book::{Order, Receipt, book};
pub use cancel::Which;
pub use choice::{MAX_SEATS_PER_BOOKING, SeatChoice, Wanted, party};
pub use mine::{by_date, get, list};
pub use record::{Booking, Ticket};

pub use crate::idempotency_key::IdempotencyKey;
