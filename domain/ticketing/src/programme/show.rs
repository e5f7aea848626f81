//! Shows: a title and a description, shared by their performances.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    creation,
    creation::Created,
    idempotency_key::IdempotencyKey,
    ids::ShowId,
    messages::{Language, Translated},
    text,
};
use sqlx::{PgExecutor, PgPool, types::Json};

#[derive(Clone, Debug)]
pub struct Show {
    pub id: ShowId,
    pub title: Translated,
    pub description: Translated,
    pub version: i32,
}

impl Show {
    fn parse(id: ShowId, title: &Translated, description: &Translated) -> Result<Self> {
        Ok(Self {
            id,
            title: title.tidied(|typed| text::line("title", typed, 200))?,
            description: description.tidied(|typed| text::paragraphs("description", typed, 5000))?,
            version: 1,
        })
    }
}

pub async fn create(db: &PgPool, actor: Actor, title: &str, description: &str) -> Result<Show> {
    Ok(create_once(db, actor, None, &title.into(), &description.into()).await?.record)
}

pub async fn create_once(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    title: &Translated,
    description: &Translated,
) -> Result<Created<Show>> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("show", title, description)).await?;
    let show = Show::parse(ShowId(claim.record), title, description)?;
    if claim.replayed {
        return Ok(claim.with(load(&mut *tx, show.id).await?));
    }
    sqlx::query!(
        "insert into show (id, title, title_translations, description, description_translations)
         values ($1, $2, $3, $4, $5)",
        show.id.0,
        show.title.text,
        Json(&show.title.translations) as _,
        show.description.text,
        Json(&show.description.translations) as _
    )
    .execute(&mut *tx)
    .await?;
    Entry::new(Action::CreatedShow, show.id.0, &show.title).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(claim.with(show))
}

/// Whether that changed anything. `seen` is the version that the change was made from.
pub async fn edit(
    db: &PgPool,
    actor: Actor,
    id: ShowId,
    seen: Option<i32>,
    title: &Translated,
    description: &Translated,
) -> Result<bool> {
    actor.require_for(Role::Operator, id)?;
    let new = Show::parse(id, title, description)?;

    let mut tx = db.begin().await?;
    sqlx::query!("select from show where id = $1 for no key update", id.0).execute(&mut *tx).await?;
    let old = load(&mut *tx, id).await?;
    if (&new.title, &new.description) == (&old.title, &old.description) {
        return Ok(false);
    }
    Error::unless_current(seen, old.version)?;
    sqlx::query!(
        "update show
         set title = $2, title_translations = $3, description = $4, description_translations = $5, version = version + 1
         where id = $1",
        id.0,
        new.title.text,
        Json(&new.title.translations) as _,
        new.description.text,
        Json(&new.description.translations) as _
    )
    .execute(&mut *tx)
    .await?;
    let mut entry = Entry::new(Action::EditedShow, id.0, &new.title);
    for (field, old, new) in
        [(Field::Title, old.title, new.title), (Field::Description, old.description, new.description)]
    {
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

pub(super) async fn load(db: impl PgExecutor<'_>, id: ShowId) -> Result<Show> {
    load_many(db, &[id]).await?.pop().ok_or_else(ShowId::not_found)
}

/// In the order given.
pub(super) async fn load_many(db: impl PgExecutor<'_>, ids: &[ShowId]) -> Result<Vec<Show>> {
    let shows = sqlx::query_as!(
        Show,
        r#"select show.id, version, translated(title, title_translations) as "title!: Translated",
                  translated(description, description_translations) as "description!: Translated"
           from unnest($1::uuid[]) with ordinality as wanted (id, place) join show on show.id = wanted.id order by place"#,
        ids as _,
    );
    Ok(shows.fetch_all(db).await?)
}
