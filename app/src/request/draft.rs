//! What was typed into a form outlasts an ended session. It waits in kv while its sender signs in, and the address
//! that they come back to names it.

use axum::http::{Uri, request::Parts};
use url::form_urlencoded;

use super::{AppState, ClientAddress, Visit, WithParam, page_of, resend::Sent};

const PARAMETER: &str = "draft";
/// In the draft of a form that was sent with a password.
pub const PASSWORD_LEFT_OUT: &str = "password_left_out";

/// The page that `request` came from, with what its form held. A password is never kept.
pub async fn page_with_draft(app: &AppState, ClientAddress(from): ClientAddress, request: &Parts) -> String {
    let page = page_of(request);
    let Some(Sent(fields)) = request.extensions.get().filter(|_| !page.is_empty()) else { return page };
    let (passwords, typed): (Vec<_>, Vec<_>) = fields.iter().partition(|(name, _)| name.contains("password"));
    let had_one = passwords.iter().any(|(_, value)| !value.is_empty()).then_some((PASSWORD_LEFT_OUT, "yes"));
    let typed = form_urlencoded::Serializer::new(String::new()).extend_pairs(typed).extend_pairs(had_one).finish();
    app.storefront.keep_draft(from, &typed).await.map_or(page.clone(), |id| page.with_param(PARAMETER, id))
}

impl Visit {
    /// `page`, which will be drawn as if `typed` had been sent to it.
    pub async fn with_draft(&self, page: String, typed: Vec<(String, &str)>) -> String {
        let typed = form_urlencoded::Serializer::new(String::new()).extend_pairs(typed).finish();
        self.storefront()
            .keep_draft(self.address, &typed)
            .await
            .map_or(page.clone(), |id| page.with_param(PARAMETER, id))
    }
}

/// Nothing if the address names no draft, or it is gone.
pub(super) async fn named_in(app: &AppState, address: &Uri) -> Vec<(String, String)> {
    let query = form_urlencoded::parse(address.query().unwrap_or_default().as_bytes());
    let Some(id) = query.filter(|(name, _)| name == PARAMETER).last().and_then(|(_, id)| id.parse().ok()) else {
        return Vec::new();
    };
    let typed = app.storefront.draft(id).await.unwrap_or_default();
    form_urlencoded::parse(typed.as_bytes()).into_owned().collect()
}
