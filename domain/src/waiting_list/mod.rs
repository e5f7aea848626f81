//! Parties that wait for seats of a sold-out performance. Freed seats go to the first party that
//! they fit, as a hold.

mod join;
mod offer;
mod parties;
mod upkeep;

pub use join::{join, join_once, leave};
pub use offer::OFFER_TIME;
pub(crate) use offer::{offer, offer_all};
pub use parties::{Entry, State, entry, list, mine};
pub use upkeep::pass_on;
pub(crate) use upkeep::{follow_sale, restart_offer};
