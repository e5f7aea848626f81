//! What keeps a rush from becoming an outage, and the count of those that it turned away.

mod bucket;
mod lanes;
mod limiter;
pub mod traffic;

pub use bucket::{Bucket, Rate};
pub use lanes::{Lane, Lanes, Permit, leave_lane};
pub use limiter::{Caller, Limiter};
