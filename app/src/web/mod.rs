//! What every page stands on: who is visiting, forms, failures and the document around the page.

mod actions;
mod client_address;
mod document;
mod done;
mod download;
mod editing;
pub mod failure;
mod fields;
mod form;
mod json;
pub mod paths;
mod policy;
mod route;
pub mod session;
mod state;
mod upload;
mod via;
mod visit;

pub use actions::action_routes;
pub use client_address::ClientAddress;
pub use done::Done;
pub use download::download;
pub use editing::Stored;
pub use fields::Fields;
pub use form::{Mailed, Number, Search, Tick, time};
pub use json::Json;
pub use paths::WithParam;
pub use policy::{Audience, Policy, Right};
pub use route::{Path, Reply, Route, see};
pub use state::{AppState, Bundle, Shared};
pub use upload::Upload;
pub use via::Via;
pub use visit::Visit;

/// The most that an uploaded file may weigh.
pub const UPLOAD_LIMIT: usize = 32 * 1024 * 1024;
/// The most that any other request body may weigh.
pub const BODY_LIMIT: usize = 64 * 1024;
