//! How a seat is sold. The web, the API, the desk, an exchange and the waiting list all come this way.
//!
//! | Read | For |
//! | --- | --- |
//! | `order.rs`, `policy.rs` | What is asked for, and who is selling |
//! | `quote.rs` | The seats at their prices, with discount and fees |
//! | `decide.rs` | Every rule of a sale, in one function without I/O |
//! | `reserve.rs` | Locking what any number of requests ask for, and deciding each |
//! | `best.rs`, `places.rs` | Finding the best seats for a party, and places in an unreserved area |
//! | `confirm.rs` | Keys, then `reserve`, then the one statement that writes the bookings |
//! | `charges.rs`, `taking.rs`, `paid.rs` | What a sale, a cancellation or a payment puts in the ledger, and what follows from the balance |
//! | `event.rs` | What happens to a booking, and the audit entries and mail that follow |
//!
//! A hold is a reservation that is kept for a while (`hold.rs`). An order alone is a batch of one (`batch.rs`).
//! An order whose money comes after it has expired is decided again (`restore.rs`).
//!
//! Locks are always taken in one order, so nothing deadlocks: idempotency key, performance,
//! customer, discount code, presale, ticket types, booking, seats by id, then entry numbers.

pub(crate) mod addition;
mod agreement;
mod answers;
pub mod batch;
pub(crate) mod best;
mod bill;
mod calendar;
pub(crate) mod cancel;
mod charges;
mod choice;
pub mod confirm;
pub(crate) mod decide;
mod event;
mod gaps;
pub mod hold;
mod issue;
mod keys;
mod mine;
pub(crate) mod order;
pub(crate) mod paid;
mod places;
pub(crate) mod policy;
mod presale;
pub mod preview;
pub(crate) mod quota;
mod quote;
pub mod record;
mod reserve;
pub(crate) mod restore;
pub(crate) mod taking;
pub mod ticket_link;
pub mod unproved;
pub(crate) mod usage;

pub use agreement::Agreement;
pub use answers::{Answer, Replies};
pub use base::idempotency_key::IdempotencyKey;
pub use best::together;
pub use cancel::{Cancelled, Which};
pub use charges::Cancelling;
pub use choice::{MAX_SEATS_PER_BOOKING, SeatChoice, Wanted, party};
pub use confirm::book;
pub(crate) use event::Event;
pub(crate) use mine::by_date_with;
pub use mine::{awaiting_payment, by_date, get, list, seats_of};
pub use order::{Order, Placed, Receipt};
pub use policy::Shopper;
pub use presale::Pass;
pub(crate) use quote::AgreedPrice;
pub use quote::{Choices, Line, Quote};
pub use record::{Booking, Kind, Status, Ticket};
