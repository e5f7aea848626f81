//! pretix's seating plan format. Real files are looser than its schema, so it is read leniently.

mod format;
mod read;

pub use read::read;
