//! Where a request really comes from.

use std::net::{IpAddr, SocketAddr};

use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::{HeaderMap, request::Parts},
};
use base::Error;

use super::AppState;
use crate::problem::Problem;

pub struct ClientAddress(pub IpAddr);

impl FromRequestParts<AppState> for ClientAddress {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self, Problem> {
        let peer =
            parts.extensions.get::<ConnectInfo<SocketAddr>>().ok_or_else(|| Error::internal("no peer address"))?;
        Ok(Self::of(state, peer.0, &parts.headers))
    }
}

impl ClientAddress {
    /// Walks `X-Forwarded-For` back from the peer for as long as the one who says it is a trusted proxy.
    pub fn of(state: &AppState, peer: SocketAddr, headers: &HeaderMap) -> Self {
        let headers = headers.get_all("x-forwarded-for").into_iter().rev();
        let hops = headers.flat_map(|header| header.to_str().unwrap_or_default().rsplit(','));
        let mut hops = hops.map_while(|hop| hop.trim().parse::<IpAddr>().ok());

        let mut address = peer.ip();
        while state.trusted_proxies.iter().any(|proxies| proxies.contains(&address.to_canonical()))
            && let Some(hop) = hops.next()
        {
            address = hop;
        }
        Self(address)
    }
}
