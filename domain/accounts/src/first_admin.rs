//! A new site has no password to guess. Whoever started it gets a link that makes the first admin.

use base::{
    Error, Result,
    actor::Role,
    audit::{self, Action},
    messages::Language,
    msg,
};
use sqlx::{PgExecutor, PgPool};

use crate::{Account, Extras, SignUp, link_token, link_token::Purpose, sign_up::Newcomer};

/// A token for that link, unless the site has an admin who is not disabled.
pub async fn first_admin_token(db: &PgPool) -> Result<Option<String>> {
    if has_admin(db).await? {
        return Ok(None);
    }
    link_token::issue(db, Purpose::FirstAdmin, None, 24).await.map(Some)
}

/// The language that the site was set up in becomes its own.
pub async fn create_first_admin(
    db: &PgPool,
    token: &str,
    details: SignUp<'_>,
    extras: Extras<'_>,
    site_language: Language,
) -> Result<Account> {
    let newcomer = Newcomer::prepare(details, extras).await?;
    let mut tx = db.begin().await?;
    link_token::spend(&mut *tx, Purpose::FirstAdmin, token).await?;
    if has_admin(&mut *tx).await? {
        return Err(Error::invalid("token", msg!("site-has-admin")));
    }
    sqlx::query!("update site set language = $1, version = version + 1", site_language.code())
        .execute(&mut *tx)
        .await?;
    let admin = newcomer.insert(&mut tx, Role::Admin, None).await?;
    audit::Entry::new(Action::BecameFirstAdmin, admin.id.0, &admin.name).record(&mut tx, admin.actor()).await?;
    tx.commit().await?;
    Ok(admin)
}

async fn has_admin(db: impl PgExecutor<'_>) -> Result<bool> {
    Ok(sqlx::query_scalar!(
        r#"select exists (select from account
                          where role = 'admin' and shows is null and email is not null and disabled_at is null) as "exists!""#
    )
    .fetch_one(db)
    .await?)
}
