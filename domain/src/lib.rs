//! Zaseki's rules and their SQL, by subject. Nothing here knows HTTP or Leptos.
//!
//! Each group below imports only from the groups after it, except that the modules of the last also
//! use each other. `tests/rules/layers.rs` holds the code to that.

// The way in for the public.
pub mod foyer;

// What spans subjects.
pub mod box_office;
pub mod notifications;
pub mod privacy;
pub mod reports;
pub mod shop;

pub mod waiting_list;
pub mod waiting_room;

pub mod booking;

pub mod inventory;
pub mod links;

pub mod accounts;
pub mod site;

pub mod limits;
pub mod outbox;
pub mod sheets;

pub mod audit;

// No subjects, but the types and tools that subjects share.
pub mod actor;
pub mod creation;
pub mod database;
pub mod error;
mod guard;
pub mod hall_time;
pub mod health;
pub mod idempotency_key;
pub mod ids;
pub mod money;
pub mod paging;
pub mod qr;
pub mod secret;
pub mod text;

pub use error::{Error, Result};
