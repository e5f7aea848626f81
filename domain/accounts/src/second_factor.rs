//! Codes from an authenticator app, and recovery codes for when that is lost. Staff who have set one up give a code at
//! each sign-in.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry},
    ids::AccountId,
    msg, secret, text,
};
use chrono::{DateTime, Utc};
use sqlx::{PgConnection, PgPool};
use totp_rs::{Builder, Totp};

use crate::{Account, account, require_password};

const RECOVERY_CODES: i32 = 8;

/// What an app and the site share.
pub struct Key(totp_rs::Secret);

impl Key {
    pub fn generate() -> Self {
        Self(totp_rs::Secret::new_stack(rand::random()))
    }

    pub fn parse(base32: &str) -> Result<Self> {
        let secret = totp_rs::Secret::try_from_base32(base32).ok().filter(|secret| secret.as_bytes().len() == 20);
        secret.map(Self).ok_or_else(|| Error::invalid("secret", msg!("form-incomplete")))
    }

    pub fn base32(&self) -> String {
        self.0.to_base32()
    }

    /// For the QR code that an app reads.
    pub fn address(&self, site: &str, account: &str) -> Result<String> {
        let [site, account] = [site, account].map(|name| name.replace(':', " "));
        let totp = self.builder().with_issuer(Some(site)).with_account_name(account).build();
        totp.and_then(|totp| totp.to_url()).map_err(|cause| Error::internal(cause.to_string()))
    }

    fn builder(&self) -> Builder {
        Builder::new().with_secret(self.0.as_bytes().to_vec())
    }

    /// The step in which the app showed `code`, if that is within one of `now`.
    fn step_of(&self, code: &str, now: DateTime<Utc>) -> Option<i64> {
        let totp: Totp = self.builder().with_skew(1).build().ok()?;
        totp.check(&text::search_key(code), now.timestamp().try_into().ok()?)?.try_into().ok()
    }

    fn recovery_code(&self, number: i32) -> String {
        let code = secret::digest(&format!("{} {number}", self.base32()));
        format!("{}-{}-{}", &code[..4], &code[4..8], &code[8..])
    }

    fn recovery_number_of(&self, code: &str) -> Option<i32> {
        let hash = |code: &str| secret::hash(&text::search_key(code));
        (0..RECOVERY_CODES).find(|&number| hash(&self.recovery_code(number)) == hash(code))
    }
}

pub struct Enrolment {
    pub codes_left: usize,
    /// They are shown only for the first ten minutes.
    pub recovery_codes: Option<Vec<String>>,
}

pub async fn enrolment(db: &PgPool, actor: Actor) -> Result<Option<Enrolment>> {
    let found = sqlx::query!(
        r#"select secret, spent_codes, created_at > now() - interval '10 minutes' as "is_new!"
           from second_factor where account_id = $1"#,
        actor.id.0,
    );
    let Some(row) = found.fetch_optional(db).await? else { return Ok(None) };
    let key = Key::parse(&row.secret)?;
    let left: Vec<_> = (0..RECOVERY_CODES)
        .filter(|number| !row.spent_codes.contains(number))
        .map(|number| key.recovery_code(number))
        .collect();
    Ok(Some(Enrolment { codes_left: left.len(), recovery_codes: row.is_new.then_some(left) }))
}

/// Replaces any that the account had, and ends its sessions. `code` shows that the app has the key.
/// None if this key was set up already.
pub async fn set_up(db: &PgPool, actor: Actor, password: &str, key: &Key, code: &str) -> Result<Option<Account>> {
    actor.require_for_some(Role::Door)?;
    require_password(db, actor, password).await?;
    let mut tx = db.begin().await?;
    let now = sqlx::query_scalar!(r#"select now() as "now!""#).fetch_one(&mut *tx).await?;
    let stored = sqlx::query!(
        "insert into second_factor (account_id, secret, last_step) values ($1, $2, $3)
         on conflict (account_id) do update set secret = $2, last_step = $3, spent_codes = default, created_at = default
         where second_factor.secret <> $2",
        actor.id.0,
        key.base32(),
        key.step_of(code, now).ok_or_else(wrong_code)?,
    );
    if stored.execute(&mut *tx).await?.rows_affected() == 0 {
        return Ok(None);
    }
    let account = end_sessions(&mut tx, actor.id).await?;
    Entry::new(Action::SetSecondFactor, actor.id.0, &account.name).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(Some(account))
}

/// Uses up a code from the app, or a recovery code.
pub async fn prove(db: &PgPool, account: AccountId, code: &str) -> Result<()> {
    let found = sqlx::query!(r#"select secret, now() as "now!" from second_factor where account_id = $1"#, account.0);
    let row = found.fetch_optional(db).await?.ok_or_else(wrong_code)?;
    let key = Key::parse(&row.secret)?;
    let (step, number) = (key.step_of(code, row.now), key.recovery_number_of(code));
    if step.is_none() && number.is_none() {
        return Err(wrong_code());
    }
    let used = sqlx::query!(
        "update second_factor
         set last_step = coalesce($3, last_step), spent_codes = array_remove(spent_codes || $4::integer, null)
         where account_id = $1 and secret = $2 and ($3::bigint > last_step or $4::integer is not null and $4 <> all(spent_codes))",
        account.0,
        row.secret,
        step,
        number,
    );
    if used.execute(db).await?.rows_affected() == 0 {
        return Err(Error::invalid("code", msg!("second-factor-code-used")));
    }
    Ok(())
}

/// For someone else, who has lost their app and their recovery codes. False if they had none.
pub async fn remove(db: &PgPool, admin: Actor, id: AccountId) -> Result<bool> {
    let mut tx = db.begin().await?;
    account::lock_other(&mut tx, admin, id).await?;
    let had_one = forget(&mut tx, admin, id).await?;
    tx.commit().await?;
    Ok(had_one)
}

/// The same for the only admin, in their own name. For the command line only, whose user holds the database's
/// password anyway.
pub async fn remove_by_address(db: &PgPool, email: &str) -> Result<bool> {
    let mut tx = db.begin().await?;
    let id = account::find(&mut *tx, email).await?.ok_or_else(AccountId::not_found)?;
    let owner = account::load(&mut *tx, id).await?.actor();
    let had_one = forget(&mut tx, owner, id).await?;
    tx.commit().await?;
    Ok(had_one)
}

pub(super) async fn forget(tx: &mut PgConnection, actor: Actor, id: AccountId) -> Result<bool> {
    if sqlx::query!("delete from second_factor where account_id = $1", id.0).execute(&mut *tx).await?.rows_affected()
        == 0
    {
        return Ok(false);
    }
    let account = end_sessions(tx, id).await?;
    Entry::new(Action::RemovedSecondFactor, id.0, &account.name).record(tx, actor).await?;
    Ok(true)
}

async fn end_sessions(tx: &mut PgConnection, id: AccountId) -> Result<Account> {
    sqlx::query!("update account set session_generation = session_generation + 1 where id = $1", id.0)
        .execute(&mut *tx)
        .await?;
    account::load(tx, id).await
}

fn wrong_code() -> Error {
    Error::invalid("code", msg!("second-factor-wrong-code"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The key and the first time of RFC 6238, appendix B.
    #[test]
    fn a_code_works_within_one_step_however_it_is_typed() {
        let key = Key::parse("GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ").unwrap();
        let step = |code, second| key.step_of(code, DateTime::from_timestamp(second, 0).unwrap());
        assert_eq!(
            [step("287082", 59), step("２８７ ０８２", 89), step("287082", 90), step("", 59)],
            [Some(1), Some(1), None, None]
        );
    }
}
