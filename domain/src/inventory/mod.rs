//! What there is to sell: halls and their seats, shows, performances and stock.

mod availability;
pub mod blocks;
pub mod blueprint;
pub mod geometry;
pub mod hall;
pub mod import;
mod layout;
pub mod performance;
mod plan;
mod plan_edit;
pub mod pretix;
pub mod programme;
mod reading_order;
pub(crate) mod revise;
pub mod run;
pub(crate) mod schedule;
pub mod seat_list;
mod seating;
mod shape;
pub mod show;
pub(crate) mod stock;
mod terms;
pub mod upload;
mod vacancy;

pub use availability::{Availability, SeatStatus};
pub use hall::Hall;
pub use layout::Layout;
pub use performance::{Performance, Sale, Status};
pub use plan::{Category, MAX_SEATS, Mark, Place, Plan, Point, Seat};
pub use plan_edit::{Difference, PlanEdit};
pub use schedule::NewPerformance;
pub use seating::Seating;
pub use shape::{Caption, Outline, Shape};
pub use show::Show;
pub use terms::{Prices, Room, Terms};
pub use vacancy::{Found, Party, Vacancy};
