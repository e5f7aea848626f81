//! What there is to sell: halls and their seats, shows, performances and stock.

mod availability;
pub mod blueprint;
pub mod hall;
mod layout;
pub mod performance;
mod plan;
pub mod pretix;
pub mod programme;
mod reading_order;
mod schedule;
mod shape;
pub mod show;
pub(crate) mod stock;
mod terms;

pub use availability::{Availability, SeatStatus};
pub use hall::Hall;
pub use layout::Layout;
pub use performance::{Performance, Sale, Status};
pub use plan::{Category, MAX_SEATS, Mark, Place, Plan, Point, Seat};
pub use schedule::{NewPerformance, schedule, set_status};
pub use shape::{Caption, Outline, Shape};
pub use show::Show;
pub use terms::{Prices, Terms};
