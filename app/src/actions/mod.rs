//! The server functions that run the booking transactions. A plain form can post to each, and an
//! island can call it. Each answers with the page to show next.
//!
//! Each names its endpoint, because the default path differs between builds.

#[cfg(feature = "ssr")]
mod steps;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::problem::Problem;

/// A path on this site.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Next(pub String);

#[server(prefix = "/api/actions", endpoint = "hold")]
pub async fn hold_seats(
    performance: String,
    #[server(default)] seat: Vec<i64>,
    via: Option<String>,
) -> Result<Next, Problem> {
    steps::hold(&performance, &seat, via).await
}

#[server(prefix = "/api/actions", endpoint = "hold-best")]
pub async fn hold_best_seats(
    performance: String,
    count: usize,
    category: Option<String>,
    wheelchair: Option<String>,
    via: Option<String>,
) -> Result<Next, Problem> {
    steps::hold_best(&performance, count, &category.unwrap_or_default(), wheelchair.is_some(), via).await
}

#[server(prefix = "/api/actions", endpoint = "release")]
pub async fn release_seats(performance: String) -> Result<Next, Problem> {
    steps::release(&performance).await
}

#[server(prefix = "/api/actions", endpoint = "confirm")]
pub async fn confirm_booking(
    performance: String,
    key: String,
    #[server(default)] seat: Vec<i64>,
    agreed: Option<String>,
    via: Option<String>,
) -> Result<Next, Problem> {
    steps::confirm(&performance, &key, &seat, agreed.as_deref(), via).await
}

/// Without a ticket, cancels them all.
#[server(prefix = "/api/actions", endpoint = "cancel")]
pub async fn cancel_tickets(booking: String, ticket: Option<String>) -> Result<Next, Problem> {
    steps::cancel(&booking, ticket.as_deref()).await
}
