//! Shows, their performances, and the terms on which each is sold.

pub mod billing;
pub mod calendar;
pub mod listing;
pub mod methods;
mod offer;
pub mod performance;
mod prices;
pub mod production;
pub mod question;
pub mod show;
mod terms;
pub(crate) mod written_start;

pub use billing::Billing;
pub use performance::{Performance, Sale, Status};
pub use show::Show;
pub use terms::{Room, Terms, USUAL_LENGTH};
