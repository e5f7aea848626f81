//! A new site has no password to guess. Whoever started it gets a link that makes the first admin.

use base::{Error, Result, actor::Role, audit};
use sqlx::{PgExecutor, PgPool};

use crate::{Account, SignUp, link_token, link_token::Purpose, sign_up::Newcomer};

/// A token for that link, unless the site has an admin who is not disabled.
pub async fn first_admin_token(db: &PgPool) -> Result<Option<String>> {
    if has_admin(db).await? {
        return Ok(None);
    }
    link_token::issue(db, Purpose::FirstAdmin, None, 24).await.map(Some)
}

pub async fn create_first_admin(db: &PgPool, token: &str, details: SignUp<'_>) -> Result<Account> {
    let newcomer = Newcomer::prepare(details).await?;
    let mut tx = db.begin().await?;
    link_token::spend(&mut *tx, Purpose::FirstAdmin, token).await?;
    if has_admin(&mut *tx).await? {
        return Err(Error::invalid("token", "This site already has an admin."));
    }
    let admin = newcomer.insert(&mut tx, Role::Admin).await?;
    audit::Entry::new("Became the first admin", admin.id.0, &admin.name).record(&mut tx, admin.actor()).await?;
    tx.commit().await?;
    Ok(admin)
}

async fn has_admin(db: impl PgExecutor<'_>) -> Result<bool> {
    Ok(sqlx::query_scalar!(
        r#"select exists (select from account
                          where role = 'admin' and email is not null and disabled_at is null) as "exists!""#
    )
    .fetch_one(db)
    .await?)
}
