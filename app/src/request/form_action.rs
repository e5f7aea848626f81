//! Letting a page's forms lead to another site.

use axum::{
    http::{HeaderValue, header},
    response::Response,
};

/// `sources` are written as in a content security policy.
pub fn allow_forms_to(page: &mut Response, sources: &str) {
    if let Some(policy) = page.headers_mut().get_mut(header::CONTENT_SECURITY_POLICY)
        && let Ok(rules) = policy.to_str()
        && let Ok(wider) =
            HeaderValue::try_from(rules.replace("form-action 'self'", &format!("form-action 'self' {sources}")))
    {
        *policy = wider;
    }
}
