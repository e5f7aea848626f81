//! A route as a value, so that the whole table can be listed and tested.

use axum::{
    extract::{DefaultBodyLimit, FromRequestParts},
    http::Method,
    response::{IntoResponse, Redirect, Response},
    routing::{self, MethodRouter},
};
use axum_extra::routing::{SecondElementIs, TypedPath};
use base::limits::Lane;

use super::{
    AppState, Audience, Policy, Right, UPLOAD_LIMIT,
    erased::{AsyncHandler, Erased},
};
use crate::problem::Problem;

pub type Reply = Result<Response, Problem>;

pub struct Route {
    pub method: Method,
    pub path: String,
    pub handler: MethodRouter<AppState>,
    pub policy: Policy,
}

impl Route {
    pub fn new(method: Method, path: &str, handler: Erased, lane: Lane, right: Right) -> Self {
        let handler = routing::on(method.clone().try_into().expect("axum knows every standard method"), handler);
        Self { method, path: path.to_owned(), handler, policy: Policy::new(lane, right) }
    }

    /// The path is the type of the handler's first argument.
    pub fn get<P: TypedPath, T: SecondElementIs<P> + 'static>(
        handler: impl AsyncHandler<T>,
        lane: Lane,
        right: Right,
    ) -> Self {
        Self::new(Method::GET, P::PATH, Erased::new(handler), lane, right)
    }

    pub fn post<P: TypedPath, T: SecondElementIs<P> + 'static>(
        handler: impl AsyncHandler<T>,
        lane: Lane,
        right: Right,
    ) -> Self {
        Self::new(Method::POST, P::PATH, Erased::new(handler), lane, right)
    }

    pub fn wiping_caches(mut self) -> Self {
        self.policy.wipes_caches = true;
        self
    }

    pub fn creating(mut self) -> Self {
        self.policy.creates = true;
        self
    }

    pub fn guarded(mut self) -> Self {
        self.policy.is_guarded = true;
        self
    }

    pub fn by_show(mut self) -> Self {
        self.policy.is_by_show = true;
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
pub fn see(path: impl ToString) -> Reply {
    Ok(Redirect::to(&path.to_string()).into_response())
}
