//! The site's own name and contact details, and its other settings.

use sqlx::PgExecutor;
use uuid::Uuid;

use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    colour::Colour,
    messages::Language,
    money::Currency,
    msg,
    picture::Picture,
    text,
};

#[derive(Clone, Debug)]
pub struct Site {
    pub id: Uuid,
    pub name: String,
    pub logo: Option<Picture>,
    pub colour: Colour,
    pub currency: Currency,
    pub contact: String,
    /// For a reader who has stated none.
    pub language: Language,
    /// How long after its performance a booking keeps its customer's details.
    pub keep_days: i32,
    /// In minor units.
    pub monthly_cost: Option<i64>,
    pub has_seller: bool,
    /// To customers, on the day before their performance.
    pub sends_reminders: bool,
    pub version: i32,
}

impl Site {
    /// Japanese names cannot be sorted or called out without their reading.
    pub fn asks_for_reading(&self) -> bool {
        self.language.code() == "ja"
    }
}

pub async fn load(db: impl PgExecutor<'_>) -> Result<Site> {
    Ok(sqlx::query_as!(
        Site,
        r#"select id, name, currency, contact, language, keep_days, monthly_cost, version, colour as "colour: Colour",
                  (select outline(picture) from picture where show_id is null) as "logo: Picture",
                  sends_reminders, exists (select from seller) as "has_seller!" from site"#
    )
    .fetch_one(db)
    .await?)
}

#[derive(Default)]
pub struct Settings<'a> {
    pub name: &'a str,
    /// None: as it is.
    pub colour: Option<Colour>,
    /// Applies to performances scheduled from now on.
    pub currency: &'a str,
    pub contact: &'a str,
    /// None: as it is.
    pub keep_days: Option<i32>,
    /// None: as it is.
    pub language: Option<Language>,
    /// None: as it is.
    pub sends_reminders: Option<bool>,
    /// Empty: not known.
    pub monthly_cost: &'a str,
    /// The version that the change was made from.
    pub seen: Option<i32>,
}

/// Changes only what the public knows the site by. None: as it is.
pub async fn rebrand(db: &sqlx::PgPool, actor: Actor, name: Option<&str>, colour: Option<Colour>) -> Result<bool> {
    let old = load(db).await?;
    let monthly_cost = old.monthly_cost.map(|cost| old.currency.amount(cost).figure()).unwrap_or_default();
    let settings = Settings {
        name: name.unwrap_or(&old.name),
        colour,
        currency: old.currency.code(),
        contact: &old.contact,
        monthly_cost: &monthly_cost,
        seen: Some(old.version),
        ..Settings::default()
    };
    change(db, actor, settings).await
}

/// False if they were like this already.
pub async fn change(db: &sqlx::PgPool, actor: Actor, settings: Settings<'_>) -> Result<bool> {
    actor.require(Role::Admin)?;
    let name = text::line("name", settings.name, 100)?;
    let currency = Currency::parse(settings.currency)?;
    let monthly_cost = match settings.monthly_cost.trim() {
        "" => None,
        typed => Some(currency.read(typed).ok_or_else(|| Error::invalid("monthly_cost", msg!("bad-monthly-cost")))?),
    };
    if settings.keep_days.is_some_and(|days| !(30..=36_500).contains(&days)) {
        return Err(Error::invalid("keep_days", msg!("bad-keep-days")));
    }
    let contact = text::paragraphs("contact", settings.contact, 1000)?;

    let mut tx = db.begin().await?;
    sqlx::query!("select id from site for update").fetch_one(&mut *tx).await?;
    let old = load(&mut *tx).await?;
    Error::unless_current(settings.seen, old.version)?;
    let keep_days = settings.keep_days.unwrap_or(old.keep_days);
    let language = settings.language.unwrap_or(old.language);
    let sends_reminders = settings.sends_reminders.unwrap_or(old.sends_reminders);
    let colour = settings.colour.unwrap_or(old.colour).to_string();
    let entry = Entry::new(Action::ChangedSettings, old.id, &name)
        .change(Field::Name, old.name, &name)
        .change(Field::Colour, old.colour.to_string(), &colour)
        .change(Field::Language, old.language.name(), language.name())
        .change(Field::Currency, old.currency.code(), currency.code())
        .change(Field::DaysThatDetailsAreKept, old.keep_days, keep_days)
        .change_of(Field::Other, msg!("settings-reminders"), old.sends_reminders, sends_reminders)
        .change(Field::MonthlyCost, old.monthly_cost.map(|minor| old.currency.amount(minor)), monthly_cost)
        .change(Field::Contact, old.contact, &contact);
    if entry.changes.is_empty() {
        return Ok(false);
    }
    sqlx::query!(
        "update site set name = $1, currency = $2, contact = $3, keep_days = $4, monthly_cost = $5, language = $6,
                         colour = $7, sends_reminders = $8, version = version + 1",
        name,
        currency.code(),
        contact,
        keep_days,
        monthly_cost.map(|cost| cost.minor),
        language.code(),
        colour,
        sends_reminders,
    )
    .execute(&mut *tx)
    .await?;
    entry.record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}
