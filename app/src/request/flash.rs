//! What the next page says about the step that led to it. It travels in a cookie that is shown once, so Back and
//! reload do not repeat it, and no link can put it on a page.

use std::fmt::Display;

use axum::{
    http::{HeaderMap, HeaderValue, header},
    response::IntoResponse,
};
use serde::{Deserialize, Serialize};

use super::{Reply, accepts_html, cookie, see, t};

const COOKIE: &str = "zaseki_flash";
/// So that it fits in a header, even in Japanese.
const MAX_LETTERS: usize = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Info,
    Good,
    Warn,
    Bad,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Flash {
    pub tone: Tone,
    pub text: String,
}

impl Flash {
    /// Something was changed, as asked.
    pub fn good(text: String) -> Self {
        Self { tone: Tone::Good, text }
    }

    /// Such as that there was nothing left to change.
    pub fn info(text: String) -> Self {
        Self { tone: Tone::Info, text }
    }

    pub fn bad(text: String) -> Self {
        Self { tone: Tone::Bad, text }
    }

    pub fn saved(is_changed: bool) -> Self {
        if is_changed { Self::good(t!("done-saved")) } else { Self::info(t!("nothing-changed")) }
    }

    pub fn see(self, path: impl Display) -> Reply {
        Ok(([(header::SET_COOKIE, self.cookie())], see(path)?).into_response())
    }

    pub fn cookie(mut self) -> String {
        if let Some((end, _)) = self.text.char_indices().nth(MAX_LETTERS) {
            self.text.replace_range(end.., "…");
        }
        let value = serde_html_form::to_string(&self).unwrap_or_default();
        format!("{COOKIE}={value}; Path=/; Max-Age=60; SameSite=Lax; HttpOnly")
    }

    /// An island's own request, perhaps from another tab, leaves it for the page that it is meant for.
    pub(super) fn of(headers: &HeaderMap) -> Option<Self> {
        // A page that the door's service worker asks for has lost its destination.
        let is_for_a_page =
            headers.get("sec-fetch-dest").is_none_or(|destination| destination == "document") || accepts_html(headers);
        serde_html_form::from_str(&cookie(headers, COOKIE).filter(|_| is_for_a_page)?).ok()
    }

    /// For the page that shows it.
    pub fn used_up() -> HeaderValue {
        HeaderValue::from_static("zaseki_flash=; Path=/; Max-Age=0")
    }
}
