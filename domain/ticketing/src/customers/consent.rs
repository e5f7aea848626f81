//! Consent to news. A yes is for the address that the record has then. A no is for all of the person's, and ends what
//! any other record has for those addresses too.

use accounts::Email;
use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::CustomerId,
    messages::Message,
    msg,
};
use chrono::{DateTime, Utc};
use sqlx::{PgExecutor, PgPool};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, sqlx::Type)]
#[sqlx(type_name = "consent_source", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Source {
    SignUp,
    Checkout,
    Account,
    Desk,
}

impl Source {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> Message {
        msg!("consent-source", source = self.name())
    }
}

#[derive(Clone, Debug)]
pub struct Consent {
    pub email: Email,
    pub source: Source,
    pub at: DateTime<Utc>,
    /// False while its account has not confirmed the address, which keeps it off the mailing list.
    pub is_confirmed: bool,
}

/// `by` is the member of staff who was told. False if it was so already, or there is no address to say yes for.
pub async fn record(
    db: impl PgExecutor<'_>,
    id: CustomerId,
    is_given: bool,
    source: Source,
    by: Option<Actor>,
) -> Result<bool> {
    let said = sqlx::query!(
        "insert into consent (customer_id, email, is_given, source, staff_id)
         select id, email, $2, $3, $4 from customer
         where email is not null and id = any(array(
             select $1::uuid where $2 and not exists (select from standing_consent where customer_id = $1)
             union all
             select customer_id from consent where not $2 and id = any((select consents_of($1))::bigint[])))
         for key share",
        id.0,
        is_given,
        source,
        by.map(|staff| staff.id.0),
    );
    Ok(said.execute(db).await?.rows_affected() > 0)
}

pub async fn is_given(db: impl PgExecutor<'_>, id: CustomerId) -> Result<bool> {
    Ok(sqlx::query_scalar!(r#"select consents_of($1) <> '{}' as "is_given!""#, id.0).fetch_one(db).await?)
}

/// The latest for each of the person's addresses.
pub async fn current(db: &PgPool, actor: Actor, id: CustomerId) -> Result<Vec<Consent>> {
    actor.require(Role::Seller)?;
    let consents = sqlx::query_as!(
        Consent,
        r#"select distinct on (email) email as "email!: Email", source as "source!", at as "at!",
                  is_confirmed as "is_confirmed!"
           from standing_consent where id = any((select consents_of($1))::bigint[])
           order by email, is_confirmed desc, id desc"#,
        id.0,
    );
    Ok(consents.fetch_all(db).await?)
}

/// The person has told staff that they want news at this address of theirs. False if that was known.
pub async fn give(db: &PgPool, actor: Actor, id: CustomerId, address: &str) -> Result<bool> {
    let person = super::get(db, actor, id).await?;
    let theirs = person.records.iter().find(|each| each.email.as_ref().is_some_and(|email| email.as_str() == address));
    let theirs = theirs.ok_or_else(|| Error::Stale(msg!("consent-address-changed")))?;
    record(db, theirs.id, true, Source::Desk, Some(actor)).await
}

/// The person has told staff that they want no more. False if none stood.
pub async fn withdraw(db: &PgPool, actor: Actor, id: CustomerId) -> Result<bool> {
    record(db, super::get(db, actor, id).await?.id, false, Source::Desk, Some(actor)).await
}
