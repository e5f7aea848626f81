//! A mailed link leads back to where it was asked for, also when it is opened in another browser.

use base::Result;
use sqlx::PgConnection;
use uuid::Uuid;

/// Names one asking for a link, which is to lead on to `next`.
pub(super) async fn new_request(tx: &mut PgConnection, next: Option<&str>) -> Result<Uuid> {
    let request = Uuid::now_v7();
    if let Some(path) = next.filter(|path| is_a_page(path)) {
        sqlx::query!("insert into return_page (request, path) values ($1, $2)", request, path).execute(tx).await?;
    }
    Ok(request)
}

pub async fn of(db: &mut PgConnection, request: Uuid) -> Result<Option<String>> {
    Ok(sqlx::query_scalar!("select path from return_page where request = $1", request).fetch_optional(db).await?)
}

/// Anyone can have a link mailed to anyone, so it must not lead to a short link, and from there off the site.
fn is_a_page(address: &str) -> bool {
    const AREAS: [&str; 9] =
        ["account", "admin", "bookings", "checkout", "door", "links", "performances", "shows", "waiting"];
    let path = address.split('?').next().and_then(|path| path.strip_prefix('/')).unwrap_or_default();
    address.len() <= 1000
        && address.bytes().all(|byte| byte.is_ascii_graphic())
        && path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-_".contains(&byte))
        && path.split('/').next().is_some_and(|area| AREAS.contains(&area))
}
