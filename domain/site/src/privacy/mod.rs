//! Personal data: handing it over, and erasing it on request or when its time is up.

mod close;
mod erase;
mod export;
mod guests;
mod on_request;
mod person;
mod prune;

pub use close::{Closing, close_account, closing};
pub use erase::erase_expired;
pub use export::{export, export_customer};
pub use on_request::{Erasure, erase_customer, erasure};
pub use prune::prune;
