//! Handlers of one type, for the sake of the build.
//!
//! axum wraps a handler in a dozen generic types, and for each of them the compiler proves afresh that the handler's
//! future is `Send`. Over 400 routes that takes minutes, so a handler loses its type before axum sees it.

use std::sync::Arc;

use axum::{extract::Request, handler::Handler, response::Response};
use futures::future::BoxFuture;

use super::AppState;

type Responding = BoxFuture<'static, Response>;

/// Any `async fn` that axum accepts.
pub trait AsyncHandler<T>: Handler<T, AppState, Future = Responding> {}

impl<T, H: Handler<T, AppState, Future = Responding>> AsyncHandler<T> for H {}

#[derive(Clone)]
pub struct Erased(Arc<dyn Fn(Request, AppState) -> Responding + Send + Sync>);

impl Erased {
    pub fn new<T>(handler: impl AsyncHandler<T>) -> Self {
        Self(Arc::new(move |request, state| handler.clone().call(request, state)))
    }
}

impl Handler<(), AppState> for Erased {
    type Future = Responding;

    fn call(self, request: Request, state: AppState) -> Responding {
        self.0(request, state)
    }
}
