//! Scheduling, publishing, changing and removing a performance. A published one has a short link, which is why this
//! is not in `ticketing`.

mod amend;
mod amend_run;
mod describe;
mod publish;
mod remove;

pub use amend::{Amended, Amendment, Revision, amend};
pub use amend_run::{AmendedRun, amend_run, preview_run};
pub use publish::{schedule, schedule_once, schedule_run, set_status};
pub use remove::{Removal, removal, remove};
