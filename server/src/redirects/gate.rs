//! Following a link that has a password or a cap.

use std::time::Duration;

use app::{pages::links::landing, request::NOT_TO_BE_CACHED};
use axum::{
    body::{Body, to_bytes},
    http::{Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use base::Error;
use hyper::body::Incoming;
use links::{
    Code,
    gate::{Approach, Passage},
};
use url::form_urlencoded;

use super::{Redirects, Visit};

/// Room for the longest password, in any script.
const FORM_LIMIT: usize = 4 * 1024;
const FOR_THE_FORM: Duration = Duration::from_secs(10);

/// None unless the body is the form of the gate's page, which has `once` if it has no password.
pub async fn password_in(body: Incoming) -> Option<String> {
    let form = tokio::time::timeout(FOR_THE_FORM, to_bytes(Body::new(body), FORM_LIMIT)).await.ok()?.ok()?;
    let field = |wanted| form_urlencoded::parse(&form).find(|(name, _)| name == wanted).map(|(_, value)| value.into());
    field("password").or_else(|| field("once").map(|_| String::new()))
}

impl Redirects {
    pub(super) async fn through_the_gate(&self, visit: &Visit<'_>, code: &Code, is_preview: bool) -> Response {
        let app = &self.app;
        let approach = match &visit.password {
            Some(typed) => Approach::Pressing(typed),
            None if is_preview || visit.is_a_glance() => Approach::Looking,
            None => Approach::of(visit.header(header::USER_AGENT)),
        };
        let (limiter, query) = (&app.storefront.limiter, visit.head.uri.query());
        match app.links.approach(limiter, visit.caller(app), code, query, approach).await {
            Ok(Passage::Open(location)) => {
                // The form's referrer is only the gate's own page.
                let (status, referrer) = match visit.head.method {
                    Method::POST => (StatusCode::SEE_OTHER, ""),
                    _ => (StatusCode::FOUND, visit.header(header::REFERER)),
                };
                self.count(visit, code, referrer);
                (status, [(header::CACHE_CONTROL, NOT_TO_BE_CACHED)], [(header::LOCATION, location)]).into_response()
            }
            Ok(Passage::Shut { needs_password }) => self.page(visit, || landing::gate(app, code, needs_password, None)),
            Ok(Passage::Gone(status)) => self.page(visit, || landing::gone(app, status)),
            Ok(Passage::UsedUp) => self.page(visit, || landing::used_up(app)),
            Err(error @ (Error::Invalid { .. } | Error::RateLimited { .. })) => {
                self.page(visit, || landing::gate(app, code, true, Some(error.into())))
            }
            Err(error) => self.page(visit, || landing::trouble(app, error.into())),
        }
    }
}
