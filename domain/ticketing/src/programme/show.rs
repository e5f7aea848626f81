//! Shows: a title and a description, shared by their performances.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit, creation,
    creation::Created,
    idempotency_key::IdempotencyKey,
    ids::ShowId,
    text,
};
use sqlx::{PgExecutor, PgPool};

#[derive(Clone, Debug)]
pub struct Show {
    pub id: ShowId,
    pub title: String,
    pub description: String,
    pub version: i32,
}

impl Show {
    fn parse(id: ShowId, title: &str, description: &str) -> Result<Self> {
        Ok(Self {
            id,
            title: text::line("title", title, 200)?,
            description: text::paragraphs("description", description, 5000)?,
            version: 1,
        })
    }
}

pub async fn create(db: &PgPool, actor: Actor, title: &str, description: &str) -> Result<Show> {
    Ok(create_once(db, actor, None, title, description).await?.record)
}

pub async fn create_once(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    title: &str,
    description: &str,
) -> Result<Created<Show>> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("show", title, description)).await?;
    let show = Show::parse(ShowId(claim.record), title, description)?;
    if claim.replayed {
        return Ok(claim.with(load(&mut *tx, show.id).await?));
    }
    sqlx::query!(
        "insert into show (id, title, description) values ($1, $2, $3)",
        show.id.0,
        show.title,
        show.description
    )
    .execute(&mut *tx)
    .await?;
    audit::Entry::new("Created a show", show.id.0, &show.title).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(claim.with(show))
}

/// `seen` is the version that the change was made from.
pub async fn edit(
    db: &PgPool,
    actor: Actor,
    id: ShowId,
    seen: Option<i32>,
    title: &str,
    description: &str,
) -> Result<()> {
    actor.require(Role::Operator)?;
    let new = Show::parse(id, title, description)?;

    let mut tx = db.begin().await?;
    let old = sqlx::query!("select title, description, version from show where id = $1 for no key update", id.0)
        .fetch_optional(&mut *tx)
        .await?
        .ok_or_else(ShowId::not_found)?;
    Error::unless_current(seen, old.version)?;
    sqlx::query!(
        "update show set title = $2, description = $3, version = version + 1 where id = $1",
        id.0,
        new.title,
        new.description
    )
    .execute(&mut *tx)
    .await?;
    audit::Entry::new("Edited a show", id.0, &new.title)
        .change("Title", old.title, &new.title)
        .change("Description", old.description, &new.description)
        .record_if_changed(&mut tx, actor)
        .await?;
    Ok(tx.commit().await?)
}

pub async fn get(db: impl PgExecutor<'_>, actor: Actor, id: ShowId) -> Result<Show> {
    actor.require(Role::Operator)?;
    load(db, id).await
}

/// Every show, the newest first.
pub async fn list(db: &PgPool, actor: Actor) -> Result<Vec<Show>> {
    actor.require(Role::Operator)?;
    Ok(sqlx::query_as!(Show, "select id, title, description, version from show order by id desc").fetch_all(db).await?)
}

pub(super) async fn load(db: impl PgExecutor<'_>, id: ShowId) -> Result<Show> {
    sqlx::query_as!(Show, "select id, title, description, version from show where id = $1", id.0)
        .fetch_optional(db)
        .await?
        .ok_or_else(ShowId::not_found)
}
