//! One request for a page: who is asking, and what the app can do for them.

use accounts::Account;
use axum::{
    extract::FromRequestParts,
    http::{Method, Uri, header, request::Parts},
};
use base::{
    Error,
    actor::{Actor, Role},
    health::{Health, Part},
    limits::{Caller, Limiter, traffic::Traffic},
    site_settings::Site,
};
use leptos::prelude::use_context;
use links::Links;
use site::{process_registry::ProcessRegistry, storefront::Storefront};
use sqlx::PgPool;
use ticketing::{guests::Keys, payments::concerns};
use tower_sessions::Session;

use super::{AppState, Bundle, ClientAddress, Flash, accepts_html, session};
use crate::problem::Problem;

#[derive(Clone)]
pub struct Visit {
    pub(super) state: AppState,
    pub address: std::net::IpAddr,
    pub session: Session,
    pub account: Option<Account>,
    /// If this browser has asked for seats without an account, or opened a link to such a booking.
    pub keys: Option<Keys>,
    /// The visitor has a session that cannot be read. Public pages go on, as for a stranger.
    is_unknown: bool,
    pub site: Site,
    pub uri: Uri,
    /// See [`page_of`].
    pub here: String,
    pub flash: Option<Flash>,
    pub(super) presale_tokens: Vec<uuid::Uuid>,
    /// Reports of abuse that wait for this visitor, up to `MANY_REPORTS`.
    pub reports: i64,
    /// Things about money that need their attention.
    pub concerns: i64,
}

impl FromRequestParts<AppState> for Visit {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self, Problem> {
        // The check of the route's right has looked the visitor up already.
        if let Some(visit) = parts.extensions.remove() {
            return Ok(visit);
        }
        let session = Session::from_request_parts(parts, state).await.map_err(|(_, why)| Error::internal(why))?;
        let (account, is_unknown) = match session::account(&session, state).await {
            Err(Error::Down(Part::Kv)) => (None, true),
            account => (account?, false),
        };
        let operator = account.as_ref().map(Account::actor).filter(|actor| actor.role >= Role::Operator);
        let (reports, concerns) = match operator {
            // An island and the door's scanner draw no header.
            Some(operator) if accepts_html(&parts.headers) => waiting_for(state, operator).await,
            _ => (0, 0),
        };
        Ok(Self {
            reports,
            concerns,
            account,
            keys: if is_unknown { None } else { session::keys(&session).await? },
            is_unknown,
            site: state.storefront.snapshots.site().await?,
            address: ClientAddress::from_request_parts(parts, state).await?.0,
            state: state.clone(),
            uri: parts.uri.clone(),
            here: page_of(parts),
            flash: Flash::of(&parts.headers),
            presale_tokens: super::presale::tokens(&parts.headers),
            session,
        })
    }
}

/// No page fails for want of this.
async fn waiting_for(state: &AppState, operator: Actor) -> (i64, i64) {
    let counts = async {
        let reports = match operator.is(Role::Operator) {
            true => links::reports::waiting(&state.db, operator, Visit::MANY_REPORTS).await?,
            false => 0,
        };
        Ok((reports, concerns::open_count(&state.db, operator).await?))
    };
    state.health.relying_on(Part::Database, counts).await.flatten().unwrap_or_default()
}

/// The path and query to come back to after a detour: the request's own, or those of the page that sent its form.
pub fn page_of(request: &Parts) -> String {
    let referer = || request.headers.get(header::REFERER)?.to_str().ok()?.parse().ok();
    let uri: Option<Uri> = if request.method == Method::GET { Some(request.uri.clone()) } else { referer() };
    uri.and_then(|uri| Some(uri.path_and_query()?.to_string()))
        // A browser would read these as another host.
        .filter(|page| !page.starts_with("//") && !page.starts_with("/\\"))
        .unwrap_or_default()
}

impl Visit {
    pub const MANY_REPORTS: i64 = 100;

    /// Inside a server function.
    pub fn current() -> base::Result<Self> {
        use_context().ok_or_else(|| Error::internal("no visit in this context"))
    }

    pub fn db(&self) -> &PgPool {
        &self.state.db
    }

    pub fn links(&self) -> &Links {
        &self.state.links
    }

    pub fn limiter(&self) -> &Limiter {
        &self.state.storefront.limiter
    }

    pub fn storefront(&self) -> &Storefront {
        &self.state.storefront
    }

    pub fn traffic(&self) -> &Traffic {
        &self.state.traffic
    }

    pub fn bundle(&self) -> &Bundle {
        &self.state.bundle
    }

    pub fn webhook_reach(&self) -> site::webhooks::Reach {
        self.state.webhook_reach
    }

    pub fn health(&self) -> &Health {
        &self.state.health
    }

    pub fn processes(&self) -> &ProcessRegistry {
        &self.state.processes
    }

    pub fn caller(&self) -> Caller {
        Caller { actor: self.viewer(), address: self.address }
    }

    /// For a form that only sometimes sends money back. A route that always does is `guarded`.
    pub fn require_second_factor(&self) -> base::Result<()> {
        session::require_second_factor(self.account.as_ref().ok_or(Error::SignedOut)?, &self.state)
    }

    pub fn viewer(&self) -> Option<Actor> {
        self.account.as_ref().map(Account::actor)
    }

    pub fn actor(&self) -> base::Result<Actor> {
        self.viewer().ok_or(if self.is_unknown { Error::Down(Part::Kv) } else { Error::SignedOut })
    }
}
