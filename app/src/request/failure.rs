//! How each kind of failure becomes a `Problem`, and a `Problem` an answer.

use axum::{
    Json,
    body::to_bytes,
    extract::rejection::PathRejection,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use base::{Error, error::Refusal};
use leptos::server_fn::{
    codec::JsonEncoding,
    error::{FromServerFnError, ServerFnErrorErr},
};

use super::{BODY_LIMIT, UPLOAD_LIMIT, say, t};
use crate::problem::Problem;

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let status = match &error {
            Error::SignedOut | Error::WrongCredentials => 401,
            Error::Forbidden | Error::Unconfirmed | Error::NoSecondFactor => 403,
            Error::NotFound(_) => 404,
            Error::SeatsTaken { .. } | Error::NotTogether { .. } | Error::PriceChanged { .. } | Error::Refused(..) => {
                409
            }
            Error::Stale(_) => 412,
            Error::Invalid { .. } | Error::KeyReused => 422,
            Error::RateLimited { .. } => 429,
            Error::Internal(cause) => {
                tracing::error!(%cause, "a request failed");
                500
            }
            Error::Overloaded | Error::Down(_) => 503,
            Error::Unavailable(cause) => {
                tracing::warn!(%cause, "a part is unavailable");
                503
            }
        };
        let mut problem = Self::new(status, error.code(), say(error.message()));
        match error {
            Error::Invalid { field, .. } => problem.field = Some(field.to_owned()),
            Error::PriceChanged { total } => problem.total = Some(total.minor),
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

    pub(crate) fn retry_after_header(&self) -> Option<[(header::HeaderName, u32); 1]> {
        self.is_worth_retrying().then(|| [(header::RETRY_AFTER, self.retry_after.unwrap_or(2))])
    }

    pub fn too_large() -> Self {
        let (upload, other) = (UPLOAD_LIMIT / 1024 / 1024, BODY_LIMIT / 1024);
        let detail = t!("too-large", upload, other);
        Self::new(413, "too_large", detail)
    }

    /// Words a refusal that came from axum or a layer, before any handler ran.
    pub(crate) async fn of_bare(response: Response) -> Self {
        let status = response.status().as_u16();
        let body = to_bytes(response.into_body(), BODY_LIMIT).await.unwrap_or_default();
        Self::of_status(status, String::from_utf8_lossy(&body).into_owned())
    }

    /// `cause` is a library's own account, in English.
    pub(super) fn of_status(status: u16, cause: String) -> Self {
        match status {
            403 => Self::new(403, "cross_site", t!("cross-site")),
            404 => Error::NotFound("page").into(),
            405 => Self::new(405, "method_not_allowed", t!("method-not-allowed")),
            413 => Self::too_large(),
            415 => Self::new(415, "unsupported_media_type", t!("unreadable-request", cause)),
            400..500 => Self::new(422, "invalid", t!("unreadable-request", cause)),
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

pub(crate) fn accepts_html(headers: &HeaderMap) -> bool {
    headers.get(header::ACCEPT).and_then(|value| value.to_str().ok()).is_some_and(|value| value.contains("text/html"))
}

impl FromServerFnError for Problem {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        match error {
            ServerFnErrorErr::Args(cause)
            | ServerFnErrorErr::MissingArg(cause)
            | ServerFnErrorErr::Deserialization(cause) => Self::new(422, "invalid", t!("unreadable-form", cause)),
            _ => Self::new(503, "unavailable", t!("unavailable")),
        }
    }
}
