//! Telling other programs of orders, payments and check-ins, as Standard Webhooks describes.
//!
//! The database queues a delivery in the transaction of each event (`migrations/0036_webhooks.sql`), and the worker sends it.

pub mod deliveries;
mod endpoints;
mod message;
mod reach;
mod sender;

pub use endpoints::{EVENTS, Webhook, add, get, list, remove};
pub use reach::Reach;
pub use sender::Sender;
