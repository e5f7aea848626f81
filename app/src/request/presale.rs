//! The presale codes that a browser has been given. Its cookie holds their tokens, which nobody can guess.

use axum::http::HeaderMap;
use base::{
    Result,
    ids::{PerformanceId, ShowId},
};
use ticketing::orders::Pass;
use tower_sessions::cookie::{Cookie, SameSite, time::Duration};
use url::Url;
use uuid::Uuid;

use super::{Visit, WithParam, cookie, paths};

const COOKIE: &str = "zaseki_presale";
const MOST_KEPT: usize = 8;

/// The latest first.
pub fn tokens(headers: &HeaderMap) -> Vec<Uuid> {
    let kept = cookie(headers, COOKIE).unwrap_or_default();
    kept.split('.').filter_map(|token| token.parse().ok()).take(MOST_KEPT).collect()
}

/// Opening it is the same as typing the code.
pub fn link(site: &Url, show: ShowId, code: &str) -> String {
    format!("{}{}", site.origin().ascii_serialization(), paths::EnterPresale(show).with_param("code", code))
}

impl Visit {
    pub async fn presale(&self, performance: PerformanceId) -> Result<Option<Pass>> {
        Box::pin(self.storefront().kept_pass(performance, &self.presale_tokens)).await
    }

    /// For a hold or an order. Empty for none.
    pub async fn presale_code(&self, performance: PerformanceId) -> Result<String> {
        Ok(self.presale(performance).await?.map(|pass| pass.folded).unwrap_or_default())
    }

    /// The cookie that keeps this code too.
    pub fn keeping(&self, pass: &Pass) -> String {
        let earlier = self.presale_tokens.iter().filter(|&&token| token != pass.token);
        let tokens: Vec<_> = [&pass.token].into_iter().chain(earlier).take(MOST_KEPT).map(Uuid::to_string).collect();
        Cookie::build((COOKIE, tokens.join(".")))
            .path("/")
            .max_age(Duration::days(60))
            .same_site(SameSite::Lax)
            .http_only(true)
            .secure(self.links().generator.addresses.site.scheme() == "https")
            .to_string()
    }
}
