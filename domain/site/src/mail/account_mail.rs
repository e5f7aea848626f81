//! Mail about an account. Its token is made now, so that none lies in the outbox.

use accounts::{link_token, link_token::Purpose};
use base::{Result, ids::AccountId};
use sqlx::PgConnection;

use super::{Letter, letter::Stationery};

pub async fn confirm_address(db: &mut PgConnection, stationery: Stationery, id: AccountId) -> Result<Option<Letter>> {
    let account = accounts::load(&mut *db, id).await?;
    let Some(email) = account.email.filter(|_| !account.confirmed) else { return Ok(None) };
    let token = link_token::issue(db, Purpose::ConfirmAddress, Some(id), 7 * 24).await?;
    Ok(Some(
        stationery
            .letter(email, &account.name, "Confirm your address")
            .say("Welcome. Please confirm that this address is yours. The link works for a week.")
            .link("Confirm my address", &format!("/auth/confirm?token={token}"))
            .say("If you did not open an account, you can ignore this mail."),
    ))
}

pub async fn reset_password(db: &mut PgConnection, stationery: Stationery, id: AccountId) -> Result<Option<Letter>> {
    let account = accounts::load(&mut *db, id).await?;
    let Some(email) = account.email else { return Ok(None) };
    let token = link_token::issue(db, Purpose::ResetPassword, Some(id), 1).await?;
    Ok(Some(
        stationery
            .letter(email, &account.name, "Reset your password")
            .say("This link lets you choose a new password. It works once, within an hour.")
            .link("Choose a new password", &format!("/auth/reset?token={token}"))
            .say("If you did not ask for it, ignore this mail and your password stays as it is."),
    ))
}

pub async fn invitation(db: &mut PgConnection, stationery: Stationery, id: AccountId) -> Result<Option<Letter>> {
    let account = accounts::load(&mut *db, id).await?;
    let Some(email) = account.email.filter(|_| !account.disabled) else { return Ok(None) };
    let site = stationery.site.name.clone();
    let token = link_token::issue(db, Purpose::ResetPassword, Some(id), 7 * 24).await?;
    Ok(Some(
        stationery
            .letter(email, &account.name, format!("Join the staff of {site}"))
            .say(format!("You have been given the {} role at {site}.", account.role.name()))
            .link("Choose a password", &format!("/auth/reset?token={token}"))
            .say("The link works once, within a week. If you had a password here, it no longer works."),
    ))
}
