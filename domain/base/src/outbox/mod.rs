//! Work that follows a commit. A job is a row, written in the transaction that caused it.

mod cause;
pub mod dead_letters;
mod job;
mod lease;
mod relay;

pub use cause::{caused_by, request_id};
pub use job::Job;
pub use lease::{Failure, Lease, RENEW_EVERY, RETRY_LIMIT, done, lease, renew};
pub use relay::{Priority, relay};
