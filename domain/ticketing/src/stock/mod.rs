//! The state of each seat at each performance: free, held, booked, blocked or allocated.

mod availability;
mod block_dates;
pub mod blocks;
pub(crate) mod places;
pub mod release_time;
mod rows;

pub(crate) use availability::THE_LIST;
pub use availability::{Availability, SeatStatus};
pub(crate) use rows::{LockedSeat, State, Taker, allocate, give_back, hold, lock, require, sell, taken, try_lock};
