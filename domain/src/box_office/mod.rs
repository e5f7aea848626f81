//! What staff do that spans subjects. Each operation passes one transaction down, and takes locks in
//! the order that `booking` sets out, with the hall before all.

mod amend;
pub mod audience;
mod call_off;
pub mod channels;
mod contact;
mod desk;
pub mod door;
mod pause;
mod publish;
mod replan;
mod reseat;
mod search;
mod sell;
mod unblock;

pub use amend::{Amendment, amend};
pub use call_off::call_off;
pub use contact::{Contact, change_contact};
pub use desk::{booking, booking_in_seat, cancel, resend};
pub use publish::{schedule, schedule_once, schedule_run, set_status};
pub use replan::{Consequences, Touched, consequences, replan};
pub use reseat::{Move, reseat};
pub use search::search;
pub use sell::{DeskSale, sell};
pub use unblock::unblock;
