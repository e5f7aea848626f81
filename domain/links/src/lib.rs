//! The link shortener. `create.rs` makes a link, and `resolver.rs` follows one.

// `sqlx.toml` names types by their crate.
extern crate self as links;

mod blocklist;
pub mod clicks;
mod code;
pub mod create;
pub mod denial;
pub mod edge;
mod edit;
pub mod events;
pub mod gate;
pub mod hosts;
mod link;
mod mint;
pub mod policy;
pub mod reports;
mod resolver;
pub mod screening;
mod search;
mod shared_cache;
pub mod statistics;
mod store;
mod target;
pub mod transfer;
pub mod web_risk;

use std::sync::Arc;

use base::flags::Flags;
pub use code::Code;
pub use create::{NewLink, Shortened};
pub use edit::{Changes, Edited};
pub use link::{Link, Status, by_code, future_expiry};
pub use mint::{Addresses, Mint, Permutation, Snowflake};
pub use resolver::Resolver;
pub use search::Filter;
use sqlx::PgPool;
pub use store::{Redirect, disable};
pub use target::{MAX_TARGET_BYTES, Target};

/// What making and managing links needs.
pub struct Links {
    pub db: PgPool,
    pub mint: Mint,
    pub resolver: Resolver,
    pub flags: Arc<Flags>,
    /// None on a site that sends no events.
    pub events: Option<events::Events>,
    /// None on a site without a key.
    pub web_risk: Option<web_risk::WebRisk>,
}

impl Links {
    /// With every flag on, and no outside service.
    pub fn new(db: PgPool, mint: Mint, resolver: Resolver) -> Self {
        Self { db, mint, resolver, flags: Arc::default(), events: None, web_risk: None }
    }
}
