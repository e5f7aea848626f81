//! A customer's own bookings.

pub mod cancel;
pub mod list;
pub mod view;
