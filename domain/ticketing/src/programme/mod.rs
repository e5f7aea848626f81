//! Shows, their performances, and the terms on which each is sold.

pub mod calendar;
pub mod listing;
pub mod methods;
mod offer;
pub mod performance;
mod prices;
pub mod production;
pub mod show;
mod terms;

pub use performance::{Performance, Sale, Status};
pub use show::Show;
pub use terms::{Room, Terms, USUAL_LENGTH};
