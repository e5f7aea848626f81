//! One record for each person, with or without an account.
//!
//! An account's record follows the account, and a sale at the desk makes one unless staff picked one. Nothing joins two
//! records but a member of staff. Merging copies nothing: each keeps its details and bookings, and they are read together.

pub mod consent;
mod desk;
pub mod duplicates;
mod edit;
mod history;
mod mailing;
pub mod merges;
mod names;
mod record;
mod search;

pub use desk::after_sale;
pub(crate) use desk::follow_correction;
pub use edit::{Details, add, change, delete};
pub use history::{Purchase, Spending, history, spending};
pub use mailing::{MailingFile, mailing_tags};
pub use record::{Customer, Record, get};
pub use search::{Matches, find, search};
