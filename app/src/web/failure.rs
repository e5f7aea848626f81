//! How a failure becomes an answer: a problem document for programs, a page for people.

use axum::{
    Json,
    body::to_bytes,
    extract::{FromRequestParts, Request, State, rejection::PathRejection},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header, request::Parts},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use domain::{Error, error::Refusal};
use leptos::prelude::*;

use super::{AppState, BODY_LIMIT, UPLOAD_LIMIT, Visit, document::Document};
use crate::{
    pages::{
        auth::sign_in,
        trouble::{self, Trouble},
    },
    problem::Problem,
};

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let (status, code) = match &error {
            Error::SignedOut => (401, "signed_out"),
            Error::WrongCredentials => (401, "wrong_credentials"),
            Error::Forbidden => (403, "forbidden"),
            Error::Unconfirmed => (403, "email_not_confirmed"),
            Error::RateLimited { .. } => (429, "rate_limited"),
            Error::Overloaded => (503, "overloaded"),
            Error::NotTogether { .. } => (409, "not_together"),
            Error::NotFound(_) => (404, "not_found"),
            Error::SeatsTaken { .. } => (409, "seat_taken"),
            Error::Refused(refusal, _) => (409, refusal.code()),
            Error::Invalid { .. } => (422, "invalid"),
            Error::KeyReused => (422, "idempotency_key_reused"),
            Error::Internal(cause) => {
                tracing::error!(%cause, "a request failed");
                (500, "internal")
            }
            Error::Unavailable(cause) => {
                tracing::warn!(%cause, "a part is unavailable");
                (503, "unavailable")
            }
        };
        let mut problem = Self::new(status, code, error.to_string());
        match error {
            Error::Invalid { field, .. } => problem.field = Some(field.to_owned()),
            Error::RateLimited { seconds } => problem.retry_after = Some(seconds),
            Error::Refused(Refusal::AliasTaken, _) => problem.field = Some("alias".to_owned()),
            Error::Refused(Refusal::EmailTaken, _) => problem.field = Some("email".to_owned()),
            Error::SeatsTaken { seats, .. } | Error::NotTogether { nearest: seats, .. } => {
                problem.seat_ids = seats.iter().map(|seat| seat.0).collect();
            }
            _ => {}
        }
        problem
    }
}

impl From<PathRejection> for Problem {
    fn from(_: PathRejection) -> Self {
        Error::NotFound("page").into()
    }
}

impl Problem {
    pub fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    pub(super) fn retry_after_header(&self) -> Option<[(header::HeaderName, u32); 1]> {
        self.is_worth_retrying().then(|| [(header::RETRY_AFTER, self.retry_after.unwrap_or(2))])
    }

    pub fn too_large() -> Self {
        let (upload, other) = (UPLOAD_LIMIT / 1024 / 1024, BODY_LIMIT / 1024);
        let detail = format!("This is too large. An upload can be {upload} MB, and any other request {other} KB.");
        Self::new(413, "too_large", detail)
    }

    /// Words a refusal that came from axum or a layer, before any handler ran.
    async fn of_bare(response: Response) -> Self {
        let status = response.status().as_u16();
        let body = to_bytes(response.into_body(), BODY_LIMIT).await.unwrap_or_default();
        match status {
            403 => Self::new(403, "cross_site", "This request came from another site, so it was refused."),
            404 => Error::NotFound("page").into(),
            405 => Self::new(405, "method_not_allowed", "This address does not take that method."),
            413 => Self::too_large(),
            415 => Self::new(415, "unsupported_media_type", String::from_utf8_lossy(&body)),
            400..500 => Self::new(422, "invalid", String::from_utf8_lossy(&body)),
            _ => Error::internal(format!("a layer answered {status}")).into(),
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let content_type = [(header::CONTENT_TYPE, "application/problem+json")];
        let mut response = (self.status_code(), content_type, self.retry_after_header(), Json(&self)).into_response();
        if self.status == 401 {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response.extensions_mut().insert(self);
        response
    }
}

pub(super) fn accepts_html(headers: &HeaderMap) -> bool {
    headers.get(header::ACCEPT).and_then(|value| value.to_str().ok()).is_some_and(|value| value.contains("text/html"))
}

/// The layer that every failure passes through on its way out.
pub async fn present(State(state): State<AppState>, request: Request, next: Next) -> Response {
    let (parts, body) = request.into_parts();
    let mut asked = parts.clone();
    let response = next.run(Request::from_parts(parts, body)).await;

    let is_a_page = |value: &HeaderValue| value.as_bytes().starts_with(b"text/html");
    if response.status().as_u16() < 400 || response.headers().get(header::CONTENT_TYPE).is_some_and(is_a_page) {
        return response;
    }
    let problem = match response.extensions().get::<Problem>() {
        Some(problem) => problem.clone(),
        None => Problem::of_bare(response).await,
    };

    // During an outage, looking the visitor up would only wait and fail again.
    if is_from_a_program(&asked) || problem.status >= 500 {
        return refuse(&state, &asked, problem);
    }
    if problem.status == 401 {
        let here = asked.uri.path_and_query().filter(|_| asked.method == Method::GET);
        let sign_in = Redirect::to(&sign_in::path(here.map_or("/", |here| here.as_str())));
        return (axum::Extension(problem), sign_in).into_response();
    }
    let visit = Visit::from_request_parts(&mut asked, &state).await.ok();
    as_page(&state, visit.as_ref(), problem)
}

/// Answers without kv and without the database.
pub fn refuse(state: &AppState, asked: &Parts, problem: Problem) -> Response {
    if is_from_a_program(asked) {
        return problem.into_response();
    }
    // A page tries again by itself, so that one refusal costs nobody their place in a waiting room.
    let refresh = (asked.method == Method::GET && problem.is_worth_retrying()).then_some([("refresh", "8")]);
    (refresh, as_page(state, None, problem)).into_response()
}

fn is_from_a_program(asked: &Parts) -> bool {
    let path = asked.uri.path();
    path.starts_with("/api/v1/")
        || path.ends_with("/shorten")
        || path.ends_with("/live")
        || (path.starts_with("/api/") && !accepts_html(&asked.headers))
}

pub(crate) fn as_page(state: &AppState, visit: Option<&Visit>, problem: Problem) -> Response {
    let document = Document { bundle: &state.bundle, visit, title: trouble::headline(&problem).to_owned() };
    let mut page = problem.clone().into_response();
    let (drawn, body) = document.render(|| view! { <Trouble problem /> }).into_parts();
    page.headers_mut().extend(drawn.headers);
    page.map(|_| body)
}
