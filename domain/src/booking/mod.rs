//! Holding, booking and cancelling seats. Start reading at `book.rs`.
//!
//! Locks are always taken in one order, so nothing deadlocks: idempotency key, performance,
//! customer, booking, then seats by id.

pub(crate) mod admission;
mod book;
mod calendar;
pub(crate) mod cancel;
mod choice;
pub mod hold;
pub(crate) mod idempotency;
pub(crate) mod issue;
mod mine;
pub(crate) mod record;
pub mod ticket_link;

pub use book::{Order, Receipt, book};
pub use cancel::{Which, cancel};
pub use choice::{MAX_SEATS_PER_BOOKING, SeatChoice};

pub use mine::{get, list};
pub use record::{Booking, Ticket};

pub use crate::idempotency_key::IdempotencyKey;
