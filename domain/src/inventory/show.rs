//! Shows: a title and a description, shared by their performances.

use sqlx::{PgExecutor, PgPool};
use uuid::Uuid;

use crate::{
    Result,
    actor::{Actor, Role},
    audit,
    ids::ShowId,
    text,
};

#[derive(Clone, Debug)]
pub struct Show {
    pub id: ShowId,
    pub title: String,
    pub description: String,
}

impl Show {
    fn parse(id: ShowId, title: &str, description: &str) -> Result<Self> {
        Ok(Self {
            id,
            title: text::line("title", title, 200)?,
            description: text::paragraphs("description", description, 5000)?,
        })
    }
}

pub async fn create(db: &PgPool, actor: Actor, title: &str, description: &str) -> Result<Show> {
    create_as(db, actor, ShowId(Uuid::now_v7()), title, description).await
}

/// If the show exists, returns it as it is. A form that carries the id can be sent twice.
pub async fn create_as(db: &PgPool, actor: Actor, id: ShowId, title: &str, description: &str) -> Result<Show> {
    actor.require(Role::Operator)?;
    let show = Show::parse(id, title, description)?;

    let mut tx = db.begin().await?;
    let inserted = sqlx::query!(
        "insert into show (id, title, description) values ($1, $2, $3) on conflict do nothing",
        show.id.0,
        show.title,
        show.description,
    )
    .execute(&mut *tx)
    .await?;
    if inserted.rows_affected() == 0 {
        return load(&mut *tx, id).await;
    }
    audit::Entry::new("Created a show", show.id.0, &show.title).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(show)
}

pub async fn edit(db: &PgPool, actor: Actor, id: ShowId, title: &str, description: &str) -> Result<()> {
    actor.require(Role::Operator)?;
    let new = Show::parse(id, title, description)?;

    let mut tx = db.begin().await?;
    let old = sqlx::query!("select title, description from show where id = $1 for no key update", id.0)
        .fetch_optional(&mut *tx)
        .await?
        .ok_or_else(ShowId::not_found)?;
    sqlx::query!("update show set title = $2, description = $3 where id = $1", id.0, new.title, new.description)
        .execute(&mut *tx)
        .await?;
    audit::Entry::new("Edited a show", id.0, &new.title)
        .change("Title", old.title, &new.title)
        .change("Description", old.description, &new.description)
        .record(&mut tx, actor)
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
    Ok(sqlx::query_as!(Show, "select id, title, description from show order by id desc").fetch_all(db).await?)
}

pub(super) async fn load(db: impl PgExecutor<'_>, id: ShowId) -> Result<Show> {
    sqlx::query_as!(Show, "select id, title, description from show where id = $1", id.0)
        .fetch_optional(db)
        .await?
        .ok_or_else(ShowId::not_found)
}
