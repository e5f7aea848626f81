//! A customer's own bookings.

pub mod cancel;
pub mod choice;
pub mod code;
pub mod hand_on;
mod handed;
pub mod list;
mod money;
pub mod receipt;
pub mod view;
