//! A route as a value, so that the whole table can be listed and tested.

use axum::{
    extract::{DefaultBodyLimit, FromRequestParts},
    handler::Handler,
    http::Method,
    response::{IntoResponse, Redirect, Response},
    routing::{self, MethodRouter},
};
use domain::limits::Lane;

use super::{AppState, Audience, Policy, Right, UPLOAD_LIMIT};
use crate::problem::Problem;

pub type Reply = Result<Response, Problem>;

pub struct Route {
    pub method: Method,
    pub path: String,
    pub handler: MethodRouter<AppState>,
    pub policy: Policy,
}

impl Route {
    pub fn new(method: Method, path: &str, handler: MethodRouter<AppState>, lane: Lane, right: Right) -> Self {
        Self { method, path: path.to_owned(), handler, policy: Policy::new(lane, right) }
    }

    pub fn get<T: 'static>(path: &str, handler: impl Handler<T, AppState>, lane: Lane, right: Right) -> Self {
        Self::new(Method::GET, path, routing::get(handler), lane, right)
    }

    pub fn post<T: 'static>(path: &str, handler: impl Handler<T, AppState>, lane: Lane, right: Right) -> Self {
        Self::new(Method::POST, path, routing::post(handler), lane, right)
    }

    pub fn wiping_caches(mut self) -> Self {
        self.policy.wipes_caches = true;
        self
    }

    pub fn serving(mut self, audience: Audience) -> Self {
        self.policy.audience = audience;
        self
    }

    /// Leaves room for a file of the largest size and the form around it.
    pub fn accepting_uploads(self) -> Self {
        Self { handler: self.handler.layer(DefaultBodyLimit::max(UPLOAD_LIMIT + super::BODY_LIMIT)), ..self }
    }
}

/// Like axum's, but a malformed id is a 404.
#[derive(FromRequestParts)]
#[from_request(via(axum::extract::Path), rejection(Problem))]
pub struct Path<T>(pub T);

/// Sends the browser on with a GET, so that reloading repeats nothing.
pub fn see(path: &str) -> Reply {
    Ok(Redirect::to(path).into_response())
}

/// Pairs as a query string, leaving out those that are empty.
pub fn query(pairs: impl IntoIterator<Item = (&'static str, String)>) -> String {
    let given = pairs.into_iter().filter(|(_, value)| !value.is_empty());
    url::form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish()
}
