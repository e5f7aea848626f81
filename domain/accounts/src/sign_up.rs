//! Opening an account.

use base::{
    Error, Result,
    actor::Role,
    creation,
    error::{OnConstraint, Refusal},
    idempotency_key::IdempotencyKey,
    messages::Language,
    msg,
    outbox::Job,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use crate::{Account, Email, Extras, account, password::NewPassword, profile::Profile, return_page};

pub struct SignUp<'a> {
    pub name: &'a str,
    pub email: &'a str,
    pub password: &'a str,
}

pub async fn sign_up(db: &PgPool, details: SignUp<'_>) -> Result<Account> {
    sign_up_once(db, None, details, Extras::default(), None).await?.ok_or(Error::KeyReused)
}

/// None if the key has opened this account before. That proves nothing of who is asking now. The mailed link
/// leads on to `next`.
pub async fn sign_up_once(
    db: &PgPool,
    key: Option<&IdempotencyKey>,
    details: SignUp<'_>,
    extras: Extras<'_>,
    next: Option<&str>,
) -> Result<Option<Account>> {
    let newcomer = Newcomer::prepare(details, extras).await?;
    let mut tx = db.begin().await?;
    // Those who are signed out are told apart by their address, so that two may choose one key.
    let key = key.map(|key| key.within(newcomer.email.as_str()));
    if creation::claim(&mut tx, Uuid::nil(), key.as_ref(), &("account", &newcomer.profile.name)).await?.replayed {
        return Ok(None);
    }
    let account = newcomer.insert(&mut tx, Role::Customer, next).await?;
    tx.commit().await?;
    Ok(Some(account))
}

pub(super) fn taken() -> Error {
    Refusal::EmailTaken.because(msg!("email-taken"))
}

/// Checked and hashed, so that no connection is held during the slow part.
pub(super) struct Newcomer {
    profile: Profile,
    email: Email,
    password_hash: String,
}

impl Newcomer {
    pub async fn prepare(details: SignUp<'_>, extras: Extras<'_>) -> Result<Self> {
        Ok(Self {
            profile: Profile::parse(details.name, extras)?,
            email: Email::parse(details.email)?,
            password_hash: NewPassword::parse(details.password)?.hash().await?,
        })
    }

    pub async fn insert(self, tx: &mut PgConnection, role: Role, next: Option<&str>) -> Result<Account> {
        if account::find(&mut *tx, self.email.as_str()).await?.is_some() {
            return Err(taken());
        }
        let id = sqlx::query_scalar!(
            "insert into account (id, email, name, reading, phone, language, password_hash, role, search_text)
             values ($1, $2, $3, $4, $5, $6, $7, $8, person_search_text($3, $4, $2, $5)) returning id",
            Uuid::now_v7(),
            self.email.as_str(),
            self.profile.name,
            self.profile.reading,
            self.profile.phone,
            self.profile.language.map(Language::code),
            self.password_hash,
            role,
        )
        .fetch_one(&mut *tx)
        .await
        .on_constraint("one_account_per_address", taken)?;
        let request = return_page::new_request(tx, next).await?;
        Job::ConfirmAddress { account: id, request }.enqueue(tx).await?;
        super::load(tx, id).await
    }
}
