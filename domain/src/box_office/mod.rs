//! What staff do that spans subjects. Each operation passes one transaction down, and takes locks in
//! the order that `booking` sets out, with the hall before all.

mod amend;
mod call_off;
pub mod channels;
mod contact;
mod desk;
pub mod door;
mod publish;
mod replan;
mod reseat;
mod search;
mod sell;
mod unblock;

pub use amend::amend;
pub use call_off::{Affected, affected_by, call_off};
pub use contact::Contact;
pub use desk::{booking, booking_in_seat, cancel, change_contact, resend};
pub use publish::{schedule, schedule_run, set_status};
pub use replan::{in_the_way, replan};
pub use reseat::{Move, reseat};
pub use search::search;
pub use sell::{DeskSale, sell};
pub use unblock::unblock;
