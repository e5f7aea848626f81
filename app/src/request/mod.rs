//! What a request knows: who is visiting, its route, its path and its form. Nothing here draws.

mod access;
mod client_address;
mod cookie;
mod download;
mod draft;
mod editing;
mod erased;
mod failure;
mod fields;
mod flash;
mod form;
mod form_action;
mod guest;
mod json;
pub mod language;
pub mod paths;
mod policy;
pub mod presale;
mod public_url;
pub mod resend;
mod route;
pub mod session;
mod state;
mod upload;
mod via;
mod visit;

pub(crate) use access::learn_pages;
pub use access::may_open;
pub use client_address::ClientAddress;
pub use cookie::cookie;
pub use download::download;
pub(crate) use draft::{PASSWORD_LEFT_OUT, page_with_draft};
pub use editing::Stored;
pub use erased::Erased;
pub(crate) use failure::accepts_html;
pub use fields::Fields;
pub use flash::{Flash, Tone};
pub use form::{Mailed, Number, Search, Tick, time};
pub use form_action::allow_forms_to;
pub use json::Json;
pub use language::say;
pub(crate) use language::t;
pub use paths::WithParam;
pub use policy::{Audience, Policy, Right};
pub use public_url::{picture_url, public_url};
pub use route::{Path, Reply, Route, see};
pub use state::{AppState, Bundle, Shared};
pub use upload::Upload;
pub use via::Via;
pub use visit::{Visit, page_of};

/// The most that an uploaded file may weigh.
pub const UPLOAD_LIMIT: usize = 32 * 1024 * 1024;
/// The most that any other request body may weigh.
pub const BODY_LIMIT: usize = 64 * 1024;

/// As `Cache-Control`. Some CDNs, such as Fastly, ignore `no-store` and heed only `private`.
pub const NOT_TO_BE_CACHED: &str = "private, no-store";
