//! Pages, drawn on the server; islands, the little that runs in the browser; and the server
//! functions that both call.

#![recursion_limit = "256"]

pub mod actions;
pub mod islands;
pub mod problem;

#[cfg(feature = "ssr")]
mod components;
#[cfg(feature = "ssr")]
pub mod pages;
#[cfg(feature = "ssr")]
pub mod web;
