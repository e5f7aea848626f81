//! Adding, changing and removing the questions of the checkout. A booking keeps the answers that it was given.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    creation,
    creation::Created,
    idempotency_key::IdempotencyKey,
    ids::{QuestionId, ShowId},
    messages::Translated,
    msg, text,
};
use serde::Serialize;
use sqlx::{PgConnection, PgExecutor, PgPool, types::Json};

use crate::programme::{question::Kind, show};

/// For one checkout: a show's own, and those for every show.
const MAX_QUESTIONS: i64 = 10;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Details {
    /// None: it is asked for every show.
    pub show: Option<ShowId>,
    pub text: Translated,
    pub kind: Kind,
    pub is_required: bool,
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub id: QuestionId,
    pub details: Details,
}

pub async fn list(db: &PgPool, actor: Actor) -> Result<Vec<Listed>> {
    actor.require(Role::Operator)?;
    load(db, None).await
}

pub async fn get(db: impl PgExecutor<'_>, actor: Actor, id: QuestionId) -> Result<Details> {
    actor.require(Role::Operator)?;
    Ok(load(db, Some(id)).await?.pop().ok_or_else(QuestionId::not_found)?.details)
}

pub async fn add(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    new: &Details,
) -> Result<Created<QuestionId>> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("question", new)).await?;
    let id = QuestionId(claim.record);
    if !claim.replayed {
        lock(&mut tx).await?;
        write(&mut tx, actor, id, None, &checked(new)?).await?;
        tx.commit().await?;
    }
    Ok(claim.with(id))
}

/// Whether that changed anything. `change` is given the question as it stands once it is locked.
pub async fn change(
    db: &PgPool,
    actor: Actor,
    id: QuestionId,
    change: impl FnOnce(&Details) -> Result<Details>,
) -> Result<bool> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    lock(&mut tx).await?;
    let old = get(&mut *tx, actor, id).await?;
    let new = checked(&change(&old)?)?;
    if new == old {
        return Ok(false);
    }
    write(&mut tx, actor, id, Some(&old), &new).await?;
    tx.commit().await?;
    Ok(true)
}

/// False if it was gone already.
pub async fn remove(db: &PgPool, actor: Actor, id: QuestionId) -> Result<bool> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let removed = sqlx::query_scalar!("delete from question where id = $1 returning text", id.0);
    let Some(Json(text)) = removed.fetch_optional(&mut *tx).await? else { return Ok(false) };
    Entry::new(Action::RemovedQuestion, id.0, text).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

fn checked(typed: &Details) -> Result<Details> {
    Ok(Details { text: typed.text.tidied(|typed| text::line("question", typed, 200))?, ..*typed })
}

/// Against other writers only, so that the limit holds.
async fn lock(tx: &mut PgConnection) -> Result<()> {
    sqlx::query!("lock table question in share row exclusive mode").execute(tx).await?;
    Ok(())
}

async fn write(
    tx: &mut PgConnection,
    actor: Actor,
    id: QuestionId,
    old: Option<&Details>,
    new: &Details,
) -> Result<()> {
    let (was_for, is_for) = (title(tx, actor, old.and_then(|old| old.show)).await?, title(tx, actor, new.show).await?);
    sqlx::query!(
        "insert into question (id, show_id, text, kind, is_required) values ($1, $2, $3, $4, $5)
         on conflict (id) do update set (show_id, text, kind, is_required) = ($2, $3, $4, $5)",
        id.0,
        new.show as _,
        Json(&new.text) as _,
        new.kind,
        new.is_required,
    )
    .execute(&mut *tx)
    .await?;
    let most = sqlx::query_scalar!(
        r#"select (select count(*) from question where show_id is null) + coalesce(max(own), 0) as "most!"
           from (select count(show_id) as own from question group by show_id) as each"#
    );
    if most.fetch_one(&mut *tx).await? > MAX_QUESTIONS {
        return Err(Error::invalid("question", msg!("too-many-questions", most = MAX_QUESTIONS)));
    }
    Entry::new(if old.is_some() { Action::ChangedQuestion } else { Action::AddedQuestion }, id.0, &new.text)
        .change(Field::Text, old.map(|old| &old.text), &new.text)
        .change(Field::Show, was_for, is_for)
        .change(Field::Required, old.map(|old| old.is_required), new.is_required)
        .record(tx, actor)
        .await
}

async fn title(tx: &mut PgConnection, actor: Actor, show: Option<ShowId>) -> Result<Option<Translated>> {
    let Some(id) = show else { return Ok(None) };
    Ok(Some(show::get(tx, actor, id).await?.title))
}

async fn load(db: impl PgExecutor<'_>, only: Option<QuestionId>) -> Result<Vec<Listed>> {
    let rows = sqlx::query!(
        "select id, show_id, text, kind, is_required from question where $1::uuid is null or id = $1 order by id",
        only as _,
    );
    let questions = rows.fetch_all(db).await?.into_iter().map(|row| Listed {
        id: row.id,
        details: Details { show: row.show_id, text: row.text.0, kind: row.kind, is_required: row.is_required },
    });
    Ok(questions.collect())
}
