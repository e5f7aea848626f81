//! Confirming that a mail address is the account's own.

use sqlx::PgPool;
use uuid::Uuid;

use super::link_token::{self, Purpose};
use crate::{Result, actor::Actor, outbox::Job};

/// The link works until it expires, because mail scanners often open it before its reader does.
pub async fn confirm_address(db: &PgPool, token: &str) -> Result<()> {
    let account = link_token::owner(db, Purpose::ConfirmAddress, token).await?;
    sqlx::query!("update account set confirmed_at = now() where id = $1 and confirmed_at is null", account.0)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn resend_confirmation(db: &PgPool, actor: Actor) -> Result<()> {
    let job = Job::ConfirmAddress { account: actor.id, request: Uuid::now_v7() };
    job.enqueue(&mut *db.acquire().await?).await.map(drop)
}
