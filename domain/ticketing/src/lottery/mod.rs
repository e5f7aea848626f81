//! Selling by lot. No seat moves while entries are taken, and the draw can be repeated by anyone.
//!
//! | Read | For |
//! | --- | --- |
//! | `record.rs` | A lottery, and the stage that it is at |
//! | `open.rs`, `entry.rs` | Staff open it, and customers enter |
//! | `draw.rs` | Freezing the list, and the order that a seed makes of it |
//! | `stretches.rs`, `seat.rs` | Giving seats in that order, as ordinary orders |
//! | `advance.rs`, `end.rs` | What follows by itself, up to the general sale |
//! | `results.rs` | How each entry stands |
//!
//! A lottery's row is locked before its dates.

mod advance;
mod choice;
mod draw;
mod end;
pub mod entry;
mod open;
mod record;
pub mod results;
mod seat;
mod stretches;

pub use advance::{advance_all, seat_for};
pub use choice::{Choice, MAX_CHOICES};
pub use draw::{close, draw, list};
pub use end::end;
pub use open::{MAX_HOURS_TO_PAY, NewLottery, Terms, USUAL_HOURS_TO_PAY, change, dates_to_add, open};
pub use record::{Date, Lottery, Stage, for_staff, get, load, of_date};
