//! What staff do to bookings and halls. Each operation passes one transaction down, and takes locks in
//! the order that `orders` sets out, with the hall before all.

pub mod audience;
mod cancel_performance;
mod contact;
mod desk;
pub mod discounts;
pub mod discretion;
pub mod door;
pub(crate) mod exchange;
pub mod hall_details;
mod history;
pub mod kept_list;
pub mod late_scans;
pub mod pause;
pub mod printing;
pub mod questions;
mod renumber;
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
pub use history::history;
pub use replan::{Consequences, Touched, consequences, replan, sold_seats};
pub use reseat::{Move, MoveEffect, Moved, reseat};
pub(crate) use revise::catch_up_with_plan;
pub use search::search;
pub(crate) use search::{Criteria, SoldBy};
pub use sell::{DeskSale, sell, sell_paid};
pub use unblock::{release_due_blocks, unblock};
