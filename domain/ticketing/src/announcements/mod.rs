//! Telling the ticket holders of some dates. Those whom no mail reaches stay on a list, until staff have rung them.

mod audience;
pub mod calls;
mod guests;
pub mod message;
mod open;
mod record;

pub use audience::{Audience, outside_sellers};
pub use guests::{UnseatedGuest, unseated_guests};
pub use open::{Kind, open};
pub use record::{Announcement, get, list};
