//! The link shortener. `create.rs` makes a link, `resolver.rs` follows one, and `store/` keeps them.

// `sqlx.toml` names types by their crate.
extern crate self as links;

mod blocklist;
mod changes;
pub mod clicks;
mod code;
mod code_generator;
mod create;
pub mod denial;
pub mod edge;
mod edit;
pub mod events;
mod follow_up;
pub mod gate;
mod host_key;
pub mod hosts;
mod link;
pub mod mirror;
pub mod policy;
mod redirect;
pub mod reports;
mod resolver;
mod revise;
mod screening;
mod search;
mod shared_cache;
pub mod statistics;
pub mod store;
mod target;
pub mod transfer;
pub mod web_risk;

use std::sync::Arc;

use base::{Result, flags::Flags};
pub use code::Code;
pub use code_generator::{Addresses, CodeGenerator, Permutation, Snowflake};
pub use create::{NewLink, Shortened};
pub use edit::{Changes, Edited};
pub use link::{Link, Status, future_expiry};
pub use redirect::Redirect;
pub use resolver::Resolver;
pub use search::Filter;
use sqlx::PgPool;
pub use target::{MAX_TARGET_BYTES, Target};

use self::{mirror::Mirror, store::Stores};

/// A change is made from the link as it was read, and made again if another got there first.
const MOST_TRIES: usize = 50;
/// Links taken in one step, so that a job ends well within its lease.
const BATCH: usize = 1_000;

/// What making and managing links needs.
pub struct Links {
    /// For the host lists, reports and the audit log. It is closed in an app that serves links alone.
    pub db: PgPool,
    pub stores: Stores,
    pub generator: CodeGenerator,
    pub resolver: Resolver,
    pub mirror: Mirror,
    pub visit_queues: gate::VisitQueues,
    pub flags: Arc<Flags>,
    /// None on a site that sends no events.
    pub events: Option<events::Events>,
    /// None on a site without a key.
    pub web_risk: Option<web_risk::WebRisk>,
}

impl Links {
    /// With every flag on, no shared cache and no outside service.
    pub async fn open(db: PgPool, stores: Stores, addresses: Addresses) -> Result<Self> {
        Ok(Self {
            db,
            generator: stores.generator(addresses).await?,
            resolver: Resolver::without_cache(stores.clone()),
            stores,
            mirror: Mirror::default(),
            visit_queues: gate::VisitQueues::default(),
            flags: Arc::default(),
            events: None,
            web_risk: None,
        })
    }
}
