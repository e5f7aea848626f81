//! Parties that wait for seats of a sold-out performance. Freed seats go to the first party that
//! they fit, as a hold.

mod join;
mod offer;
mod parties;
mod upkeep;

pub use join::{Joined, join, join_once, leave};
pub(crate) use offer::offer_all;
pub use offer::{OFFER_TIME, are_apart, offer};
pub use parties::{Entry, State, entry, list, mine};
pub use upkeep::{follow_sale, pass_on, restart_offer};
pub(crate) use upkeep::{readmit, withdraw_offers};
