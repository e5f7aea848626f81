//! A hall: its seats, where they stand, and which of them are best.

pub(crate) mod area;
pub mod blueprint;
mod details;
pub mod geometry;
pub mod hall;
mod layout;
pub mod palette;
pub(crate) mod plan;
mod plan_edit;
mod reading_order;
mod redrawing;
mod refusals;
mod seating;
mod shape;
mod vacancy;

pub use area::Area;
pub use details::{Details, Saved};
pub use drafting::{Caption, Outline, Shape};
pub use hall::Hall;
pub use layout::{Layout, LayoutKey};
pub use plan::{Category, MAX_PLACES, MAX_SEATS, Mark, Place, Plan, Point, Seat};
pub use plan_edit::{Difference, PlanEdit};
pub use redrawing::Renumbered;
pub use seating::Seating;
pub use shape::caption_label;
pub use vacancy::{Found, Party, Vacancy};
