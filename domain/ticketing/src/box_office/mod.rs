//! What staff do to bookings and halls. Each operation passes one transaction down, and takes locks in
//! the order that `orders` sets out, with the hall before all.

pub mod audience;
mod cancel_performance;
mod contact;
mod desk;
pub mod discounts;
pub mod door;
mod exchange;
pub mod hall_details;
pub mod pause;
pub mod repaint;
mod replan;
mod reseat;
mod revise;
mod search;
mod sell;
mod time_zone;
mod unblock;

pub use cancel_performance::cancel_performance;
pub use contact::{Contact, Corrected, change_contact};
pub use desk::{booking, booking_in_seat, cancel, resend};
pub use replan::{Consequences, Touched, consequences, replan};
pub use reseat::{Move, MoveEffect, Moved, reseat};
pub use search::search;
pub use sell::{DeskSale, sell};
pub use unblock::unblock;
