//! What spans accounts, links and ticketing.

pub mod cast;
pub mod change_bus;
pub mod channels;
pub mod http;
pub mod mail;
pub mod payments;
pub mod pictures;
pub mod privacy;
pub mod process_registry;
pub mod publishing;
pub mod reminders;
pub mod status;
pub mod storefront;
pub mod webhooks;
