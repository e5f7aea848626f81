//! A customer's own bookings.

pub mod cancel;
pub mod list;
mod money;
pub mod receipt;
pub mod view;
