//! What spans accounts, links and ticketing.

pub mod change_bus;
pub mod channels;
pub mod mail;
pub mod payments;
pub mod privacy;
pub mod process_registry;
pub mod publishing;
pub mod status;
pub mod storefront;
