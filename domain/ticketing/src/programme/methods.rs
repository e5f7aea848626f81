//! The ways to pay that the whole programme offers, for the seller's page.

use base::Result;
use sqlx::PgPool;

use crate::pricing::Method;

/// Those of any coming date that the public can see.
pub async fn in_use(db: &PgPool, has_provider: bool) -> Result<Vec<Method>> {
    if !has_provider {
        return Ok(vec![Method::Door]);
    }
    let chosen = sqlx::query_scalar!(
        "select distinct payment_methods from performance where status in ('published', 'paused') and starts_at > now()"
    );
    let chosen = chosen.fetch_all(db).await?.concat();
    Ok(Method::ALL.into_iter().filter(|method| chosen.contains(method)).collect())
}
