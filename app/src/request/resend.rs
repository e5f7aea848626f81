//! A second tap, a retry and a reload get the first answer again, and do nothing.
//!
//! Each form is drawn with a fresh `once`. If the visitor's latest form is sent again with it, its redirect is
//! repeated, cookies and all. This is about the answer: without kv, an operation must still be safe to repeat.

use axum::{
    Extension,
    body::{Body, Bytes, HttpBody, to_bytes},
    extract::{Request, State},
    http::{Method, StatusCode, header, request::Parts},
    middleware::Next,
    response::{AppendHeaders, IntoResponse, Redirect, Response},
};
use base::secret;
use serde::{Deserialize, Serialize};
use site::storefront::{Earlier, Sending};
use url::form_urlencoded;

use super::{AppState, Audience, BODY_LIMIT, ClientAddress, Flash, Policy, Upload, cookie, session, t};
use crate::problem::Problem;

/// A form's fields, for the layers within. A file is there by its digest.
#[derive(Clone)]
pub(super) struct Sent(pub Vec<(String, String)>);

#[derive(Serialize, Deserialize)]
struct Answer {
    location: String,
    cookies: Vec<String>,
}

pub async fn answer_once(
    State(app): State<AppState>,
    ClientAddress(address): ClientAddress,
    Extension(policy): Extension<Policy>,
    request: Request,
    next: Next,
) -> Response {
    // A large upload is not held in memory twice.
    let is_small = request.body().size_hint().upper().is_some_and(|length| length <= BODY_LIMIT as u64);
    if policy.audience == Audience::Programs || request.method() != Method::POST || !is_small {
        return next.run(request).await;
    }
    let (mut parts, body) = request.into_parts();
    let Ok(body) = to_bytes(body, BODY_LIMIT).await else { return StatusCode::BAD_REQUEST.into_response() };
    let sent = fields(&parts, body.clone()).await;
    parts.extensions.insert(Sent(sent.clone()));
    let request = Request::from_parts(parts, Body::from(body));

    let (once, typed): (Vec<_>, Vec<_>) = sent.into_iter().partition(|(name, _)| name == "once");
    let Some((_, once)) = once.first() else { return next.run(request).await };
    let content = format!("{} {typed:?}", request.uri().path());
    let exact = format!("{once} {content}");
    // Someone without a session is known only by what they send, and from where.
    let stranger = || if policy.creates { format!("{address} {content}") } else { once.clone() };
    let visitor = cookie(request.headers(), session::COOKIE).unwrap_or_else(stranger);
    let form = Sending { visitor: &visitor, exact: &exact, content: if policy.creates { &content } else { &exact } };

    if let Some(again) = app.storefront.begin_form(&form).await.and_then(Answer::again) {
        return again;
    }
    let response = next.run(request).await;
    app.storefront.finish_form(address, &form, Answer::of(&response).as_deref()).await;
    response
}

async fn fields(request: &Parts, body: Bytes) -> Vec<(String, String)> {
    if !request.headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
        return form_urlencoded::parse(&body).into_owned().collect();
    }
    let upload = Upload::receive(Request::from_parts(request.clone(), Body::from(body))).await;
    let fields =
        upload.map(|Upload { fields, file, .. }| fields.and("file", secret::long_digest(&format!("{file:?}"))));
    fields.unwrap_or_default().into_pairs()
}

impl Answer {
    /// None unless it is the redirect that follows a success.
    fn of(response: &Response) -> Option<String> {
        if response.status() != StatusCode::SEE_OTHER || response.extensions().get::<Problem>().is_some() {
            return None;
        }
        let texts =
            |name| response.headers().get_all(name).into_iter().filter_map(|text| text.to_str().ok()).map(String::from);
        let answer = Self { location: texts(header::LOCATION).next()?, cookies: texts(header::SET_COOKIE).collect() };
        serde_json::to_string(&answer).ok()
    }

    fn again(earlier: Earlier) -> Option<Response> {
        let (Earlier::Resent(stored) | Earlier::Repeated(stored)) = &earlier;
        let Self { location, mut cookies } = serde_json::from_str(stored).ok()?;
        if let Earlier::Repeated(_) = earlier {
            cookies = vec![Flash::info(t!("sent-before")).cookie()];
        }
        let cookies = AppendHeaders(cookies.into_iter().map(|cookie| (header::SET_COOKIE, cookie)));
        Some((cookies, Redirect::to(&location)).into_response())
    }
}
