//! Selling seats. Start reading at `orders`.
//!
//! Each group below imports only from the groups after it.

// `sqlx.toml` names types by their crate.
extern crate self as ticketing;

pub mod imports;

pub mod cast;
pub mod groups;
pub mod handing_on;
pub mod lottery;
pub mod payments;

pub mod receipts;
pub mod reports;
pub mod rescheduling;

pub mod allocations;
pub mod guest_list;
pub mod guests;

pub mod plan_files;
pub mod presales;

pub mod box_office;
pub mod shop;

pub mod customers;
pub mod waiting_list;
pub mod waiting_room;

pub mod announcements;

pub mod orders;
pub mod scheduling;

pub mod ledger;
pub mod stock;

pub mod programme;

pub mod pricing;

pub mod halls;
pub mod rights;
