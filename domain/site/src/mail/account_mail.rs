//! Mail about an account. Its token is made now, so that none lies in the outbox.

use accounts::{link_token, link_token::Purpose};
use base::msg;
use base::{Result, ids::AccountId};
use sqlx::PgConnection;

use super::{Letter, letter::Stationery, reader::Reader};

pub async fn confirm_address(db: &mut PgConnection, stationery: Stationery, id: AccountId) -> Result<Option<Letter>> {
    let account = accounts::load(&mut *db, id).await?;
    let Some(reader) = Reader::of_account(&account).filter(|_| !account.confirmed) else { return Ok(None) };
    let token = link_token::issue(db, Purpose::ConfirmAddress, Some(id), 7 * 24).await?;
    Ok(Some(
        stationery
            .letter(reader, msg!("mail-confirm-subject"))
            .say(msg!("mail-confirm-welcome"))
            .link(msg!("mail-confirm-link"), &format!("/auth/confirm?token={token}"))
            .say(msg!("mail-confirm-not-you")),
    ))
}

pub async fn reset_password(db: &mut PgConnection, stationery: Stationery, id: AccountId) -> Result<Option<Letter>> {
    let account = accounts::load(&mut *db, id).await?;
    let Some(reader) = Reader::of_account(&account) else { return Ok(None) };
    let token = link_token::issue(db, Purpose::ResetPassword, Some(id), 1).await?;
    Ok(Some(
        stationery
            .letter(reader, msg!("mail-reset-subject"))
            .say(msg!("mail-reset-news"))
            .link(msg!("mail-reset-link"), &format!("/auth/reset?token={token}"))
            .say(msg!("mail-reset-not-you")),
    ))
}

pub async fn invitation(db: &mut PgConnection, stationery: Stationery, id: AccountId) -> Result<Option<Letter>> {
    let account = accounts::load(&mut *db, id).await?;
    let Some(reader) = Reader::of_account(&account).filter(|_| !account.disabled) else { return Ok(None) };
    let site = stationery.site.name.clone();
    let token = link_token::issue(db, Purpose::ResetPassword, Some(id), 7 * 24).await?;
    Ok(Some(
        stationery
            .letter(reader, msg!("mail-invitation-subject", site))
            .say(msg!("mail-invitation-news", role = account.role.label(), site))
            .link(msg!("choose-password"), &format!("/auth/reset?token={token}"))
            .say(msg!("mail-invitation-terms")),
    ))
}
