//! The little that runs in the browser. Every page works without it.

mod chosen_seats;
mod copy_button;
mod countdown;
mod dom;
mod door;
mod live_preview;
mod map;
mod print_button;
mod quiet_refresh;
mod swap;

pub use chosen_seats::{Chosen, ChosenSeats, Pricing};
pub use copy_button::CopyButton;
pub use countdown::Countdown;
pub use door::DoorScanner;
pub use live_preview::LivePreview;
pub use map::{LiveSeats, MapControls};
pub use print_button::PrintButton;
pub use quiet_refresh::QuietRefresh;
