//! Drawing a hall. This runs in the browser too, so it does no I/O and uses no other crate of ours.

mod adding;
mod arranging;
mod camera;
mod draft;
mod edit;
mod editor;
mod labels;
mod naming;
pub mod page;
mod point;
mod selecting;
mod shape;
#[cfg(test)]
mod tests;
mod zone;

pub use camera::Camera;
pub use draft::{Area, Draft, MAX_DRAFT_SEATS, Paint, Piece, Seat, Selection};
pub use edit::{Edit, Refusal};
pub use editor::Editor;
pub use labels::{Numbering, RowLabels};
pub use point::{Point, bounds, end_to_end};
pub use selecting::Grain;
pub use shape::{Caption, Outline, Shape};
pub use zone::{Fault, MAX_AISLES, ROW_PITCH, SEAT_PITCH, Zone};
