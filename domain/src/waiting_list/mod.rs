//! Parties that wait for seats of a sold-out performance. Freed seats go to the first party that
//! they fit, as a hold.

mod join;
mod offer;
mod parties;

pub use join::{join, leave};
pub(crate) use offer::offer;
pub use offer::{OFFER_TIME, pass_on};
pub use parties::{Entry, State, entry, list, mine};
