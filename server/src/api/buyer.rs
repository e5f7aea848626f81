//! Whose booking it is: an account's, or a guest's who shows its token.

use app::{problem::Problem, request::AppState};
use axum::{extract::FromRequestParts, http::request::Parts};
use base::{Error, Result, actor::Actor, ids::BookingId};
use ticketing::guests::keys::Access;

use super::Caller;

pub const TOKEN_HEADER: &str = "Booking-Token";

#[derive(Clone, Copy)]
pub enum Owner {
    Account(Actor),
    Guest(Access),
}

impl Owner {
    /// Who acts on this booking, and on nothing else.
    pub fn of(self, id: BookingId) -> Result<Actor> {
        match self {
            Self::Account(actor) => Ok(actor),
            Self::Guest(access) => access.owner_of(id).ok_or_else(BookingId::not_found),
        }
    }
}

impl FromRequestParts<AppState> for Owner {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self, Problem> {
        // The check of the route's right has looked them up already.
        if let Some(&owner) = parts.extensions.get::<Self>() {
            return Ok(owner);
        }
        let Some(token) = parts.headers.get(TOKEN_HEADER) else {
            return Ok(Self::Account(Caller::from_request_parts(parts, state).await?.0));
        };
        let access = Access::by_link(&state.db, token.to_str().unwrap_or_default()).await?;
        Ok(Self::Guest(access.ok_or(Error::SignedOut)?))
    }
}
