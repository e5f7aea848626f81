//! Mail about an account. Its token is made now, so that none lies in the outbox.

use accounts::{Email, link_token, link_token::Purpose, return_page};
use base::{Result, ids::AccountId, msg};
use sqlx::PgConnection;
use url::form_urlencoded;
use uuid::Uuid;

use super::{Letter, letter::Stationery, reader::Reader};

pub async fn confirm_address(
    db: &mut PgConnection,
    stationery: Stationery,
    id: AccountId,
    request: Uuid,
) -> Result<Option<Letter>> {
    let account = accounts::load(&mut *db, id).await?;
    let Some(reader) = Reader::of_account(&account).filter(|_| !account.confirmed) else { return Ok(None) };
    let token = link_token::issue(&mut *db, Purpose::ConfirmAddress, Some(&account), 7 * 24).await?;
    let query = query(db, &token, request).await?;
    Ok(Some(
        stationery
            .letter(reader, msg!("mail-confirm-subject"))
            .say(msg!("mail-confirm-welcome"))
            .link(msg!("mail-confirm-link"), &format!("/auth/confirm?{query}"))
            .say(msg!("mail-confirm-not-you")),
    ))
}

pub async fn reset_password(
    db: &mut PgConnection,
    stationery: Stationery,
    id: AccountId,
    request: Uuid,
) -> Result<Option<Letter>> {
    let account = accounts::load(&mut *db, id).await?;
    let Some(reader) = Reader::of_account(&account) else { return Ok(None) };
    let token = link_token::issue(&mut *db, Purpose::ResetPassword, Some(&account), 1).await?;
    let query = query(db, &token, request).await?;
    Ok(Some(
        stationery
            .letter(reader, msg!("mail-reset-subject"))
            .say(msg!("mail-reset-news"))
            .link(msg!("mail-reset-link"), &format!("/auth/reset?{query}"))
            .say(msg!("mail-reset-not-you")),
    ))
}

/// To the address that the account had before.
pub async fn address_changed(db: &mut PgConnection, stationery: Stationery, change: Uuid) -> Result<Option<Letter>> {
    let change = sqlx::query!(
        r#"select account_id as "account: AccountId", tell as "tell!: Email" from address_change
           where id = $1 and tell is not null"#,
        change,
    );
    let Some(change) = change.fetch_optional(&mut *db).await? else { return Ok(None) };
    let account = accounts::load(db, change.account).await?;
    let reader = Reader { email: change.tell, name: account.name, language: account.language, is_confirmed: false };
    Ok(Some(
        stationery
            .letter(reader, msg!("mail-address-changed-subject"))
            .say(msg!("mail-address-changed-news"))
            .say(msg!("mail-address-changed-not-you")),
    ))
}

pub async fn invitation(db: &mut PgConnection, stationery: Stationery, id: AccountId) -> Result<Option<Letter>> {
    let account = accounts::load(&mut *db, id).await?;
    let Some(reader) = Reader::of_account(&account).filter(|_| !account.disabled) else { return Ok(None) };
    let site = stationery.site.name.clone();
    let token = link_token::issue(db, Purpose::ResetPassword, Some(&account), 7 * 24).await?;
    Ok(Some(
        stationery
            .letter(reader, msg!("mail-invitation-subject", site))
            .say(msg!("mail-invitation-news", role = account.role.label(), site))
            .link(msg!("choose-password"), &format!("/auth/reset?token={token}"))
            .say(msg!("mail-invitation-terms")),
    ))
}

/// The token comes last, because a mail program may leave punctuation at the end out of the link.
async fn query(db: &mut PgConnection, token: &str, request: Uuid) -> Result<String> {
    let next = return_page::of(db, request).await?;
    let pairs = next.as_deref().map(|next| ("next", next)).into_iter().chain([("token", token)]);
    Ok(form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish())
}
