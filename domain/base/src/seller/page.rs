//! What an admin writes on the seller's public pages.

use sqlx::{PgExecutor, PgPool, types::Json};

use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    messages::{Language, Message, Translated},
    msg, text,
};

/// In each language.
pub const MAX_LETTERS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Page {
    Seller,
    Terms,
    Privacy,
}

impl Page {
    pub const ALL: [Self; 3] = [Self::Seller, Self::Terms, Self::Privacy];

    pub fn parse(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|page| page.name() == name).ok_or(Error::NotFound("page"))
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> Message {
        match self {
            Self::Seller => msg!("about-seller"),
            Self::Terms => msg!("sale-terms"),
            Self::Privacy => msg!("privacy-policy"),
        }
    }
}

/// Empty, and of version 0, until something is written.
#[derive(Clone, Debug, Default)]
pub struct Written {
    pub text: Translated,
    pub version: i32,
}

pub async fn load(db: impl PgExecutor<'_>, page: Page) -> Result<Written> {
    let query = sqlx::query_as!(
        Written,
        r#"select translated(text, translations) as "text!: Translated", version from legal_page where name = $1"#,
        page.name(),
    );
    Ok(query.fetch_optional(db).await?.unwrap_or_default())
}

/// False if it was like this already. `seen` is the version that the change was made from.
pub async fn change(db: &PgPool, actor: Actor, page: Page, new: &Translated, seen: Option<i32>) -> Result<bool> {
    actor.require(Role::Admin)?;
    let new = new.tidied(|typed| {
        text::paragraphs("text", typed, MAX_LETTERS)
            .map_err(|_| Error::invalid("text", msg!("legal-text-too-long", most = MAX_LETTERS)))
    })?;
    if new.text.is_empty() && !new.translations.is_empty() {
        return Err(Error::invalid("text", msg!("legal-translation-alone")));
    }
    let mut tx = db.begin().await?;
    // The page may have no row to lock yet.
    let site = sqlx::query_scalar!("select id from site for update").fetch_one(&mut *tx).await?;
    let Written { text: old, version } = load(&mut *tx, page).await?;
    Error::unless_current(seen, version)?;
    if old == new {
        return Ok(false);
    }
    sqlx::query!(
        "insert into legal_page (name, text, translations) values ($1, $2, $3)
         on conflict (name) do update set text = $2, translations = $3, version = legal_page.version + 1",
        page.name(),
        new.text,
        Json(&new.translations) as _,
    )
    .execute(&mut *tx)
    .await?;
    let entry = Entry::new(Action::ChangedPage, site, page.title()).change(Field::Text, &old.text, &new.text);
    let entry = Language::all().fold(entry, |entry, language| {
        let [from, to] = [&old, &new].map(|text| text.translations.get(language.code()));
        entry.change_of(Field::Text, language.name(), from, to)
    });
    entry.record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}
