//! The one error that reaches the edge: an RFC 9457 problem, which pages show as a page.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ssr", derive(utoipa::ToSchema))]
pub struct Problem {
    pub status: u16,
    /// A stable name for programs, such as `seat_taken`.
    pub code: String,
    /// What happened, for people.
    pub detail: String,
    /// The input at fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// With `seat_taken`: the seats that were lost. With `not_together`: the nearest split.
    #[serde(default, skip_serializing_if = "<[i64]>::is_empty")]
    #[cfg_attr(feature = "ssr", schema(value_type = Vec<i64>))]
    pub seat_ids: Box<[i64]>,
    /// With `price_changed`: what the seats cost now, in minor units.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<i64>,
    /// With `rate_limited`: the seconds to wait, as in `Retry-After`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u32>,
}

impl Problem {
    pub fn new(status: u16, code: &str, detail: impl Into<String>) -> Self {
        Self {
            status,
            code: code.to_owned(),
            detail: detail.into(),
            field: None,
            seat_ids: Box::default(),
            total: None,
            retry_after: None,
        }
    }

    pub fn is_worth_retrying(&self) -> bool {
        matches!(self.status, 429 | 503)
    }
}

/// In the browser: no answer came, or one that was not ours. The island has words for that.
#[cfg(not(feature = "ssr"))]
impl leptos::server_fn::error::FromServerFnError for Problem {
    type Encoder = leptos::server_fn::codec::JsonEncoding;

    fn from_server_fn_error(_: leptos::server_fn::error::ServerFnErrorErr) -> Self {
        Self::new(503, "unavailable", "")
    }
}
