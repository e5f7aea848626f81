//! The little that runs in the browser. Every page works without it.

mod areas;
mod chosen_seats;
mod composition;
mod copy_button;
mod countdown;
mod customer_search;
pub(crate) mod dom;
mod door;
mod live_preview;
mod map;
mod print_button;
mod quiet_refresh;
mod send_on_pick;
pub(crate) mod swap;
mod words;

pub use chosen_seats::{BarWords, Chosen, ChosenSeats, Pricing, SeatName};
pub use composition::keep_enter_for_composition;
pub use copy_button::CopyButton;
pub use countdown::Countdown;
pub use customer_search::CustomerSearch;
pub use door::{DoorScanner, DoorWords, OfflineWords, kept_list, look_after_door};
pub use live_preview::LivePreview;
pub use map::{LiveSeats, LiveWords, MapControls, MapWords, StateWords};
pub use print_button::PrintButton;
pub use quiet_refresh::QuietRefresh;
pub use send_on_pick::SendOnPick;
pub use words::{BLANK, fill};
