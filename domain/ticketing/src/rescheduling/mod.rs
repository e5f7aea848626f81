//! When a date cannot go ahead as announced: it is postponed, or its house is transferred to another date.
//!
//! | Read | For |
//! | --- | --- |
//! | `plan.rs` | What staff ask for, checked. `preview.rs` shows it, and `postpone.rs` and `transfer.rs` carry it out |
//! | `mark_postponed.rs` | What both do to the evening that is given up |
//! | `batch.rs` | Moving some of a transfer's bookings, in a transaction of their own |
//! | `change.rs`, `choice.rs` | How a booking stands afterwards, and keeping it or taking a refund |

mod batch;
mod change;
pub mod choice;
mod mark_postponed;
mod plan;
mod postpone;
mod preview;
pub mod transfer;

pub use change::{Change, ChangeStatus, of_booking};
pub use plan::{Destination, Grounds};
pub use postpone::postpone;
pub use preview::{Preview, preview};
