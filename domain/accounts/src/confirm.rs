//! Confirming that a mail address is the account's own.

use base::{Error, Result, actor::Actor, ids::AccountId, msg, outbox::Job};
use sqlx::{PgConnection, PgPool};

use crate::{
    Account, Email, address, guest_bookings, link_token, link_token::Purpose, return_page, unconfirmed,
    unconfirmed::Mail,
};

/// The account that a live link is for.
pub async fn account_to_confirm(db: &PgPool, token: &str) -> Result<Account> {
    super::load(db, link_token::owner(db, Purpose::ConfirmAddress, token).await?).await
}

/// False if it was confirmed already. The link works until it expires.
pub async fn confirm_address(db: &PgPool, token: &str) -> Result<bool> {
    let mut tx = db.begin().await?;
    let account = link_token::owner(&mut *tx, Purpose::ConfirmAddress, token).await?;
    let is_news = mark_confirmed(&mut tx, account).await?;
    tx.commit().await?;
    Ok(is_news)
}

pub(super) async fn mark_confirmed(tx: &mut PgConnection, account: AccountId) -> Result<bool> {
    let email = sqlx::query_scalar!(
        "update account set confirmed_at = now() where id = $1 and confirmed_at is null returning email",
        account.0
    );
    let Some(email) = email.fetch_optional(&mut *tx).await?.flatten() else { return Ok(false) };
    unconfirmed::send_withheld(tx, &email).await?;
    address::send_reissued(tx, account, &email).await?;
    guest_bookings::bring(tx, account, &email).await?;
    Ok(true)
}

/// Where the link goes, which then leads on to `next`. None if there is nothing to confirm.
pub async fn resend_confirmation(db: &PgPool, actor: Actor, next: Option<&str>) -> Result<Option<Email>> {
    let mut tx = db.begin().await?;
    let account = super::load(&mut *tx, actor.id).await?;
    let Some(email) = account.email.filter(|_| !account.confirmed) else { return Ok(None) };
    if !unconfirmed::has_room(&mut tx, &email, Mail::Welcome).await? {
        return Err(Error::invalid("email", msg!("confirmation-sent-enough")));
    }
    let request = return_page::new_request(&mut tx, next).await?;
    Job::ConfirmAddress { account: actor.id, request }.enqueue(&mut tx).await?;
    tx.commit().await?;
    Ok(Some(email))
}
