//! The types and tools that every subject shares. Nothing in `domain/` knows HTTP or Leptos.

// `sqlx.toml` names types by their crate.
extern crate self as base;

pub mod actor;
pub mod audit;
pub mod colour;
pub mod creation;
pub mod database;
pub mod error;
pub mod flags;
pub mod guard;
pub mod hall_time;
pub mod health;
pub mod idempotency_key;
pub mod ids;
pub mod limits;
pub mod markdown;
pub mod messages;
pub mod money;
pub mod outbox;
pub mod paging;
pub mod person;
pub mod picture;
pub mod qr;
pub mod recent;
pub mod secret;
pub mod seller;
pub mod sheets;
pub mod site_settings;
pub mod text;

/// Makes an `async fn` return a `Send` future in a box. It is for an operation that is large or has many callers:
/// otherwise each caller's future holds all of it, and the compiler proves all of it `Send` again for every handler.
pub use async_recursion::async_recursion as boxed;
pub use error::{Error, Result};
