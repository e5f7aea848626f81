//! Calls to other servers.

use reqwest::{Client, ClientBuilder, redirect::Policy};

/// It follows no redirect, so a request goes only where it was meant to.
pub fn client() -> ClientBuilder {
    // It fails only if a provider is installed already.
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but the rest of the binary uses it")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder().redirect(Policy::none())
}
