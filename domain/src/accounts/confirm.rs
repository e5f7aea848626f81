//! Confirming that a mail address is the account's own.

use sqlx::{PgExecutor, PgPool};
use uuid::Uuid;

use super::link_token::{self, Purpose};
use crate::{Result, actor::Actor, ids::AccountId, outbox::Job};

/// The link works until it expires, because mail scanners often open it before its reader does.
pub async fn confirm_address(db: &PgPool, token: &str) -> Result<()> {
    mark_confirmed(db, link_token::owner(db, Purpose::ConfirmAddress, token).await?).await
}

pub(super) async fn mark_confirmed(db: impl PgExecutor<'_>, account: AccountId) -> Result<()> {
    sqlx::query!("update account set confirmed_at = now() where id = $1 and confirmed_at is null", account.0)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn resend_confirmation(db: &PgPool, actor: Actor) -> Result<()> {
    let job = Job::ConfirmAddress { account: actor.id, request: Uuid::now_v7() };
    job.enqueue(&mut *db.acquire().await?).await.map(drop)
}
