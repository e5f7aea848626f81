//! Opening an account.

use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{Account, Email, password::NewPassword};
use crate::{
    Result,
    actor::Role,
    error::{OnConstraint, Refusal},
    outbox::Job,
    text,
};

pub struct SignUp<'a> {
    pub name: &'a str,
    pub email: &'a str,
    pub password: &'a str,
}

pub async fn sign_up(db: &PgPool, details: SignUp<'_>) -> Result<Account> {
    let newcomer = Newcomer::prepare(details).await?;
    let mut tx = db.begin().await?;
    let account = newcomer.insert(&mut tx, Role::Customer).await?;
    tx.commit().await?;
    Ok(account)
}

/// Checked and hashed, so that no connection is held during the slow part.
pub(super) struct Newcomer {
    name: String,
    email: Email,
    password_hash: String,
}

impl Newcomer {
    pub async fn prepare(details: SignUp<'_>) -> Result<Self> {
        Ok(Self {
            name: text::line("name", details.name, 200)?,
            email: Email::parse(details.email)?,
            password_hash: NewPassword::parse(details.password)?.hash().await?,
        })
    }

    pub async fn insert(self, tx: &mut PgConnection, role: Role) -> Result<Account> {
        let id = sqlx::query_scalar!(
            "insert into account (id, email, name, password_hash, role, search_text)
             values ($1, $2, $3, $4, $5, $6) returning id",
            Uuid::now_v7(),
            self.email.as_str(),
            self.name,
            self.password_hash,
            role,
            text::search_text([Some(self.name.as_str()), Some(self.email.as_str())]),
        )
        .fetch_one(&mut *tx)
        .await
        .on_constraint("one_account_per_address", || {
            Refusal::EmailTaken.because("There is already an account with this address.")
        })?;
        Job::ConfirmAddress { account: id, request: Uuid::now_v7() }.enqueue(tx).await?;
        super::load(tx, id).await
    }
}
