//! Confirming that a mail address is the account's own.

use base::msg;
use base::{Error, Result, actor::Actor, ids::AccountId, outbox::Job};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::{link_token, link_token::Purpose, unconfirmed, unconfirmed::Mail};

/// The link works until it expires, because mail scanners often open it before its reader does.
pub async fn confirm_address(db: &PgPool, token: &str) -> Result<()> {
    let mut tx = db.begin().await?;
    let account = link_token::owner(&mut *tx, Purpose::ConfirmAddress, token).await?;
    mark_confirmed(&mut tx, account).await?;
    Ok(tx.commit().await?)
}

pub(super) async fn mark_confirmed(tx: &mut PgConnection, account: AccountId) -> Result<()> {
    let email = sqlx::query_scalar!(
        "update account set confirmed_at = now() where id = $1 and confirmed_at is null returning email",
        account.0
    );
    match email.fetch_optional(&mut *tx).await?.flatten() {
        Some(email) => unconfirmed::send_withheld(tx, &email).await,
        None => Ok(()),
    }
}

pub async fn resend_confirmation(db: &PgPool, actor: Actor) -> Result<()> {
    let mut connection = db.acquire().await?;
    let account = super::load(&mut *connection, actor.id).await?;
    if let Some(email) = account.email.filter(|_| !account.confirmed)
        && !unconfirmed::has_room(&mut connection, &email, Mail::Welcome).await?
    {
        let message = msg!("confirmation-sent-enough");
        return Err(Error::invalid("email", message));
    }
    Job::ConfirmAddress { account: actor.id, request: Uuid::now_v7() }.enqueue(&mut connection).await.map(drop)
}
