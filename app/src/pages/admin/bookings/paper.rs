//! What tickets are printed on. A printer belongs to a desk, so the browser remembers the choice, and not the account.

use axum::http::HeaderMap;

use crate::request::{Fields, cookie, t};

const COOKIE: &str = "zaseki_paper";

#[derive(Clone, Copy, PartialEq)]
pub enum Paper {
    A4,
    Stock,
    Roll,
    NarrowRoll,
}

impl Paper {
    pub const ALL: [Self; 4] = [Self::A4, Self::Stock, Self::Roll, Self::NarrowRoll];

    /// The one in the address, or else the one that was last chosen.
    pub fn chosen(fields: &Fields, headers: &HeaderMap) -> Self {
        let find = |name: &str| Self::ALL.into_iter().find(|paper| paper.name() == name);
        find(fields.get("paper")).or_else(|| find(&cookie(headers, COOKIE)?)).unwrap_or(Self::A4)
    }

    /// Also its class and its `@page` in `style/slip.css`.
    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Stock => "stock",
            Self::Roll => "roll",
            Self::NarrowRoll => "narrow-roll",
        }
    }

    pub fn label(self) -> String {
        t!("print-paper", paper = self.name())
    }

    /// For 400 days, the longest that a browser keeps one.
    pub fn cookie(self) -> String {
        format!("{COOKIE}={}; Path=/admin; Max-Age=34560000; SameSite=Lax; HttpOnly", self.name())
    }
}
