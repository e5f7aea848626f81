//! All that following a link needs. This is what the caches hold.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::{Status, target};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Redirect {
    pub version: i64,
    /// How many of each region's edits it includes. Empty in PostgreSQL.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<i64>,
    pub target: String,
    pub status: Status,
    pub permanent: bool,
    pub forward_query: bool,
    pub expires_at: Option<DateTime<Utc>>,
    /// Only if it has twins, to which another spelling may belong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<String>,
    /// It has a password or a cap, so only [`crate::gate`] may give its target away.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_gate: bool,
}

impl Redirect {
    pub fn has_expired(&self) -> bool {
        self.expires_at.is_some_and(|end| end <= Utc::now())
    }

    pub fn location(&self, visitors_query: Option<&str>) -> String {
        target::location(&self.target, visitors_query.filter(|_| self.forward_query))
    }
}
