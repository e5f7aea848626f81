//! Anyone can sign up with any address. So until one is confirmed, what its account does causes only
//! a few letters a week. What staff do is always told.

use base::{Result, ids::AccountId, outbox::Job, secret};
use sqlx::{Acquire, PgConnection};

use crate::Email;

/// Each kind is counted by itself, so that bookings cannot use up the letter that confirms the address.
#[derive(Clone, Copy, PartialEq)]
pub enum Mail {
    Welcome,
    Booking,
    /// That an order is still unpaid, or has expired.
    Unpaid,
    Offer,
}

impl Mail {
    fn name(self) -> &'static str {
        match self {
            Self::Welcome => "welcome",
            Self::Booking => "booking",
            Self::Unpaid => "unpaid",
            Self::Offer => "offer",
        }
    }

    fn most_in_a_week(self) -> i64 {
        match self {
            Self::Welcome => 6,
            Self::Booking | Self::Unpaid | Self::Offer => 4,
        }
    }
}

/// Counts the letter of `job`, once however often it is tried. False if it must be withheld.
pub async fn may_send(db: &mut PgConnection, job: &Job, mail: Mail, cause: AccountId, to: &Email) -> Result<bool> {
    let unconfirmed = || {
        sqlx::query!(
            "select from account where id = $1 and email = $2 and confirmed_at is null for no key update",
            cause.0,
            to.as_str()
        )
    };
    // Most addresses are confirmed, and need no transaction.
    if unconfirmed().execute(&mut *db).await?.rows_affected() == 0 {
        return Ok(true);
    }
    let mut tx = db.begin().await?;
    // An offer that is not told would cost its party the place, so those are limited when it joins.
    let withheld = unconfirmed().execute(&mut *tx).await?.rows_affected() == 1
        && mail != Mail::Offer
        && !has_room(&mut tx, to, mail).await?;
    let withheld = sqlx::query_scalar!(
        "insert into unconfirmed_mail (job_key, address_hash, kind, withheld) values ($1, $2, $3, $4)
         on conflict (job_key) do update set job_key = $1 returning withheld",
        job.key(),
        secret::hash(to.as_str()),
        mail.name(),
        withheld,
    )
    .fetch_one(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(!withheld)
}

pub(super) async fn has_room(db: &mut PgConnection, to: &Email, mail: Mail) -> Result<bool> {
    Ok(room(db, to, mail).await? > 0)
}

/// How many more letters of this kind the address can get this week.
pub async fn room(db: &mut PgConnection, to: &Email, mail: Mail) -> Result<i64> {
    let sent = sqlx::query_scalar!(
        r#"select count(*) as "sent!" from unconfirmed_mail
           where address_hash = $1 and kind = $2 and not withheld and created_at > now() - interval '1 week'"#,
        secret::hash(to.as_str()),
        mail.name(),
    );
    Ok(mail.most_in_a_week() - sent.fetch_one(db).await?)
}

/// How many codes for guests' bookings one inbox gets in a day, unless one of them is answered.
pub const MOST_CODES_IN_A_DAY: i64 = 5;

/// Counts the code that `job` will send. False if the inbox has had enough. Its lock is the last that is waited for.
pub async fn take_code(tx: &mut PgConnection, job: &Job, to: &Email) -> Result<bool> {
    sqlx::query!("select from pg_advisory_xact_lock(hashtextextended('codes ' || mailbox($1), 0))", to.as_str())
        .execute(&mut *tx)
        .await?;
    let counted = sqlx::query!(
        "insert into unconfirmed_mail (job_key, address_hash, kind, withheld)
         select $1, inbox, 'code', false from sha256(convert_to(mailbox($2), 'utf8')) as inbox
         where (select count(*) from unconfirmed_mail
                where address_hash = inbox and kind = 'code' and created_at > now() - interval '1 day') < $3",
        job.key(),
        to.as_str(),
        MOST_CODES_IN_A_DAY,
    );
    Ok(counted.execute(tx).await?.rows_affected() == 1)
}

/// The inbox's reader has answered a code, so they were wanted.
pub async fn forget_codes(tx: &mut PgConnection, to: &Email) -> Result<()> {
    sqlx::query!(
        "delete from unconfirmed_mail where job_key = any(array(
             select job_key from unconfirmed_mail
             where address_hash = sha256(convert_to(mailbox($1), 'utf8')) and kind = 'code' for update skip locked))",
        to.as_str(),
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// The address has just been confirmed, so the tickets that were held back can go. Its owner may
/// have confirmed a stranger's account by mistake, so the letters of cancelled bookings stay unsent.
pub(super) async fn send_withheld(tx: &mut PgConnection, to: &Email) -> Result<()> {
    sqlx::query!(
        "with forgotten as (delete from unconfirmed_mail where address_hash = $1 returning job_key, withheld)
         update job set done_at = null, attempts = 0, run_at = now(), relay_at = now(), created_at = now()
         where key in (select job_key from forgotten where withheld and starts_with(job_key, 'booking-confirmed.'))
           and exists (select from booking where id = (payload ->> 'booking')::uuid and status = 'confirmed')",
        secret::hash(to.as_str()),
    )
    .execute(tx)
    .await?;
    Ok(())
}
