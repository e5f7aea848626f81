//! The site's own name, currency and contact details.

use sqlx::PgExecutor;
use uuid::Uuid;

use crate::{
    Result,
    actor::{Actor, Role},
    audit,
    money::Currency,
    text,
};

#[derive(Clone, Debug)]
pub struct Site {
    pub id: Uuid,
    pub name: String,
    pub currency: Currency,
    pub contact: String,
}

pub async fn load(db: impl PgExecutor<'_>) -> Result<Site> {
    Ok(sqlx::query_as!(Site, "select id, name, currency, contact from site").fetch_one(db).await?)
}

pub struct Settings<'a> {
    pub name: &'a str,
    /// Applies to performances scheduled from now on.
    pub currency: &'a str,
    pub contact: &'a str,
}

pub async fn change(db: &sqlx::PgPool, actor: Actor, settings: Settings<'_>) -> Result<()> {
    actor.require(Role::Admin)?;
    let name = text::line("name", settings.name, 100)?;
    let currency = Currency::parse(settings.currency)?.code();
    let contact = text::paragraphs("contact", settings.contact, 1000)?;

    let mut tx = db.begin().await?;
    let old =
        sqlx::query_as!(Site, "select id, name, currency, contact from site for update").fetch_one(&mut *tx).await?;
    sqlx::query!("update site set name = $1, currency = $2, contact = $3", name, currency, contact)
        .execute(&mut *tx)
        .await?;
    audit::Entry::new("Changed the settings", old.id, &name)
        .change("Name", old.name, &name)
        .change("Currency", old.currency.code(), currency)
        .change("Contact", old.contact, contact)
        .record(&mut tx, actor)
        .await?;
    Ok(tx.commit().await?)
}
