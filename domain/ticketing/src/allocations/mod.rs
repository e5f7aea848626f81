//! Seats that an outside seller or the company has to sell (配券), and taking the unsold ones back (返券).
//!
//! An allocated seat is on sale to nobody here. What does not come back becomes one booking in the seller's name.
//! An allocation is locked after its performance and before its seats.

mod commission;
mod hand;
mod record;
mod returns;
mod settle;
pub mod sheet;
mod transfer;

pub use commission::Commission;
pub use hand::{NewAllocation, WholeBlock, can_hand, hand};
pub use record::{Allocation, HandedSeat, Handover, Outside, get, list, open_of, outside, sellers};
pub use returns::Split;
pub use settle::{Settling, settle, take_back};
pub use transfer::transfer;
