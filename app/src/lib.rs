//! Pages, drawn on the server; islands, the little that runs in the browser; and the checkout, which has both.
//!
//! Imports run one way: `pages`, `checkout`, `components`, then `islands` and `request`, and last `problem`.

#![recursion_limit = "256"]

pub mod checkout;
pub mod islands;
pub mod problem;

#[cfg(feature = "ssr")]
mod components;
#[cfg(feature = "ssr")]
pub mod pages;
#[cfg(feature = "ssr")]
pub mod request;
