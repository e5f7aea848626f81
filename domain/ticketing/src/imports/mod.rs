//! Bringing in the bookings of a season that began elsewhere, from a sheet.
//!
//! | Read | For |
//! | --- | --- |
//! | `sheet.rs`, `cells.rs` | The columns, and what a count, an amount or a name in a cell means |
//! | `dates.rs`, `entry.rs` | Which performance a line is for, and which lines are one booking |
//! | `earlier.rs` | Which of those an earlier import has made |
//! | `seat_names.rs`, `house.rs` | Seats and prices for the others |
//! | `plan.rs` | All of that together, which is the preview |
//! | `write.rs` | The same plan made again under the dates' locks, and sold as any other orders are |

mod cells;
mod dates;
mod earlier;
mod entry;
mod house;
mod plan;
mod seat_names;
mod sheet;
pub mod upload;
mod write;

use base::{Error, messages::Message};
pub use house::Ticket;
pub use plan::{Known, MAX_TICKETS, NewBooking, Plan, preview};
pub use sheet::{MAX_LINES, Sheet, template};
pub use write::{Options, import};

/// A line that is not imported, and why.
#[derive(Clone, Debug)]
pub struct Refused {
    pub line: u64,
    pub cause: Message,
}

fn faulty(message: Message) -> Error {
    Error::invalid("file", message)
}
