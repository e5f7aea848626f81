//! Money coming in and going out. These are the rules and the records: `site::payments` talks to the provider.

pub mod arrival;
pub mod checkout;
pub mod concerns;
pub mod desk;
pub mod disputes;
pub mod expiry;
pub mod history;
pub mod progress;
pub mod reconcile;
pub mod refunds;
pub mod reversal;
