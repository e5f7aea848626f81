//! pretix's seating plan format. Real files are looser than its schema, so it is read leniently.

mod format;
mod read;
mod write;

pub use read::read;
pub use write::write;
