//! pretix's seating plan format. Real files are looser than its schema, so it is read leniently.

mod format;
mod lenient;
mod read;
mod write;

pub(super) use read::import;
pub use read::read;
pub use write::write;
pub(super) use write::write_exactly;
