//! Personal data: handing it over, and erasing it on request or when its time is up.

mod close;
mod erase;
mod export;
mod prune;

pub use close::{Closing, close_account, closing};
pub use erase::erase_expired;
pub use export::export;
pub use prune::prune;
