//! Shows: the words and the picture that their performances share.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    creation,
    creation::Created,
    idempotency_key::IdempotencyKey,
    ids::ShowId,
    markdown,
    messages::{Language, Translated},
    msg,
    picture::Picture,
    text,
};
use serde::Serialize;
use sqlx::{PgExecutor, PgPool, types::Json};

const SUMMARY_LETTERS: usize = 200;

#[derive(Clone, Debug)]
pub struct Show {
    pub id: ShowId,
    pub title: Translated,
    pub description: Translated,
    /// It was written before descriptions were Markdown, and has not changed since.
    description_is_plain: bool,
    pub cast: Translated,
    pub running_time: Translated,
    pub picture: Option<Picture>,
    pub version: i32,
}

/// What staff write about a show.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Words {
    pub title: Translated,
    /// Markdown.
    pub description: Translated,
    /// A credit on each line.
    pub cast: Translated,
    /// In words, since it is a guess and has intervals.
    pub running_time: Translated,
}

impl Words {
    pub fn titled(title: impl Into<Translated>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    fn checked(&self) -> Result<Self> {
        let running_time = |typed: &str| {
            let too_long = |_| Error::invalid("running_time", msg!("running-time-too-long", most = 100));
            Ok(text::optional_line("running_time", typed, 100).map_err(too_long)?.unwrap_or_default())
        };
        let cast = |typed: &str| {
            text::paragraphs("cast", typed, 2000)
                .map_err(|_| Error::invalid("cast", msg!("cast-too-long", most = 2000)))
        };
        Ok(Self {
            title: self.title.tidied(|typed| text::line("title", typed, 200))?,
            description: self.description.tidied(|typed| text::paragraphs("description", typed, 5000))?,
            cast: self.cast.tidied(cast)?,
            running_time: self.running_time.tidied(running_time)?,
        })
    }
}

impl Show {
    pub fn words(&self) -> Words {
        let Self { title, description, cast, running_time, .. } = self.clone();
        Words { title, description, cast, running_time }
    }

    pub fn description_html(&self, language: Language) -> String {
        markdown::to_html(&self.markdown(language))
    }

    /// How the description opens, as one line without formatting.
    pub fn summary(&self, language: Language) -> String {
        let mut summary = text::one_line(&markdown::to_text(&self.markdown(language)));
        if let Some((end, _)) = summary.char_indices().nth(SUMMARY_LETTERS) {
            summary.replace_range(end.., "…");
        }
        summary
    }

    fn markdown(&self, language: Language) -> String {
        let description = self.description.get(language);
        if self.description_is_plain { markdown::literal(description) } else { description.to_owned() }
    }
}

pub async fn create(db: &PgPool, actor: Actor, title: &str, description: &str) -> Result<Show> {
    let words = Words { description: description.into(), ..Words::titled(title) };
    Ok(create_once(db, actor, None, &words).await?.record)
}

pub async fn create_once(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    words: &Words,
) -> Result<Created<Show>> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("show", words)).await?;
    let (id, words) = (ShowId(claim.record), words.checked()?);
    if !claim.replayed {
        sqlx::query!("insert into show (id, title, description, version) values ($1, '', '', 0)", id.0)
            .execute(&mut *tx)
            .await?;
        write(&mut *tx, id, &words, false).await?;
        Entry::new(Action::CreatedShow, id.0, &words.title).record(&mut tx, actor).await?;
    }
    let show = load(&mut *tx, id).await?;
    tx.commit().await?;
    Ok(claim.with(show))
}

/// Whether that changed anything. `seen` is the version that the change was made from.
pub async fn edit(db: &PgPool, actor: Actor, id: ShowId, seen: Option<i32>, words: &Words) -> Result<bool> {
    actor.require_for(Role::Operator, id)?;
    let new = words.checked()?;

    let mut tx = db.begin().await?;
    let old = lock(&mut tx, id).await?;
    if new == old.words() {
        return Ok(false);
    }
    Error::unless_current(seen, old.version)?;
    write(&mut *tx, id, &new, old.description_is_plain && new.description == old.description).await?;
    let mut entry = Entry::new(Action::EditedShow, id.0, &new.title);
    for (field, old, new) in [
        (Field::Title, old.title, new.title),
        (Field::Description, old.description, new.description),
        (Field::Cast, old.cast, new.cast),
        (Field::RunningTime, old.running_time, new.running_time),
    ] {
        entry = entry.change(field, old.text, new.text);
        for language in Language::all() {
            let code = language.code();
            entry = entry.change_of(field, language.name(), old.translations.get(code), new.translations.get(code));
        }
    }
    entry.record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

async fn write(db: impl PgExecutor<'_>, id: ShowId, words: &Words, description_is_plain: bool) -> Result<()> {
    sqlx::query!(
        "update show
         set title = $2, title_translations = $3, description = $4, description_translations = $5,
             cast_list = $6, cast_translations = $7, running_time = $8, running_time_translations = $9,
             description_is_plain = $10, version = version + 1
         where id = $1",
        id.0,
        words.title.text,
        Json(&words.title.translations) as _,
        words.description.text,
        Json(&words.description.translations) as _,
        words.cast.text,
        Json(&words.cast.translations) as _,
        words.running_time.text,
        Json(&words.running_time.translations) as _,
        description_is_plain,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Keeps others from changing its words or its picture, and lets them schedule and sell.
pub async fn lock(tx: &mut sqlx::PgConnection, id: ShowId) -> Result<Show> {
    sqlx::query!("select from show where id = $1 for no key update", id.0).execute(&mut *tx).await?;
    load(tx, id).await
}

pub async fn get(db: impl PgExecutor<'_>, actor: Actor, id: ShowId) -> Result<Show> {
    actor.require_for(Role::Operator, id)?;
    load(db, id).await
}

/// The actor's shows, the newest first.
pub async fn list(db: &PgPool, actor: Actor) -> Result<Vec<Show>> {
    let shows = actor.require_for_some(Role::Operator)?;
    let ids = sqlx::query_scalar!(
        "select id from show where $1::uuid[] is null or id = any($1) order by id desc",
        shows.only()
    );
    load_many(db, &ids.fetch_all(db).await?).await
}

/// Even one that is still secret.
pub async fn load(db: impl PgExecutor<'_>, id: ShowId) -> Result<Show> {
    load_many(db, &[id]).await?.pop().ok_or_else(ShowId::not_found)
}

/// In the order given.
pub(super) async fn load_many(db: impl PgExecutor<'_>, ids: &[ShowId]) -> Result<Vec<Show>> {
    let shows = sqlx::query_as!(
        Show,
        r#"select show.id, version, description_is_plain, translated(title, title_translations) as "title!: Translated",
                  translated(description, description_translations) as "description!: Translated",
                  translated(cast_list, cast_translations) as "cast!: Translated",
                  translated(running_time, running_time_translations) as "running_time!: Translated",
                  (select outline(picture) from picture where show_id = show.id) as "picture: Picture"
           from unnest($1::uuid[]) with ordinality as wanted (id, place) join show on show.id = wanted.id
           order by place"#,
        ids as _,
    );
    Ok(shows.fetch_all(db).await?)
}
