//! The state of each seat at each performance: free, held, booked or blocked.

mod availability;
pub mod blocks;
mod rows;

pub(crate) use availability::THE_LIST;
pub use availability::{Availability, SeatStatus};
pub(crate) use rows::{LockedSeat, State, give_back, hold, lock, require, sell, taken, try_lock};
