//! What the door's latest form did. It travels in a cookie that is shown once, so neither Back nor a copied address
//! can turn the page green. The address names the cookie, because two scans may be under way at once.

use axum::{
    http::{HeaderMap, header},
    response::IntoResponse,
};
use base::ids::{BookingId, PerformanceId, TicketId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::request::{Reply, WithParam, cookie, paths, see};

#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub result: DoorResult,
    #[serde(default)]
    pub tickets: Vec<TicketId>,
    /// About money, and worded already.
    #[serde(default)]
    pub news: String,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum DoorResult {
    Admitted,
    Refused,
    Undone,
    NothingUndone,
    UnknownCode,
    OldCode,
    Paid,
    PaymentUndone,
    NotRecorded,
}

impl Answer {
    pub fn about(result: DoorResult, tickets: Vec<TicketId>) -> Self {
        Self { result, tickets, news: String::new() }
    }

    pub fn saying(result: DoorResult, news: String) -> Self {
        Self { result, tickets: Vec::new(), news }
    }

    pub fn see(self, at: PerformanceId, party: Option<BookingId>) -> Reply {
        let id = Uuid::now_v7();
        let value = serde_html_form::to_string(&self).unwrap_or_default();
        let cookie = format!("{}={value}; Path=/door; Max-Age=60; SameSite=Lax; HttpOnly", name(id));
        let page = paths::Door(at).with_params(party.map(|booking| ("booking", booking))).with_param("answer", id);
        Ok(([(header::SET_COOKIE, cookie)], see(page)?).into_response())
    }

    pub fn of(headers: &HeaderMap, id: Uuid) -> Option<Self> {
        serde_html_form::from_str(&cookie(headers, &name(id))?).ok()
    }

    /// For the page that shows it.
    pub fn used_up(id: Uuid) -> String {
        format!("{}=; Path=/door; Max-Age=0", name(id))
    }
}

fn name(id: Uuid) -> String {
    format!("zaseki_door_{id}")
}
