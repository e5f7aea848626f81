//! A plan that has been read but not saved, kept while its uploader looks it over.
//! `privacy::prune` deletes it after a day.

use base::{
    Result,
    actor::{Actor, Role},
    ids::{HallId, UploadId},
};
use sqlx::{PgExecutor, PgPool, types::Json};
use uuid::Uuid;

use super::{Imported, pretix};
use crate::{
    box_office::hall_details,
    halls::{Details, Hall, Saved, hall},
};

pub async fn keep(db: &PgPool, actor: Actor, imported: &Imported) -> Result<UploadId> {
    actor.require(Role::Operator)?;
    Ok(sqlx::query_scalar!(
        "insert into plan_upload (id, account_id, pretix_json, warnings) values ($1, $2, $3, $4) returning id",
        Uuid::now_v7(),
        actor.id.0,
        pretix::write_exactly(&imported.plan),
        Json(&imported.warnings) as _,
    )
    .fetch_one(db)
    .await?)
}

pub async fn get(db: &PgPool, actor: Actor, id: UploadId) -> Result<Imported> {
    actor.require(Role::Operator)?;
    let row = sqlx::query!(
        "select pretix_json, warnings from plan_upload where id = $1 and account_id = $2",
        id.0,
        actor.id.0
    )
    .fetch_optional(db)
    .await?
    .ok_or_else(UploadId::not_found)?;
    Ok(Imported { plan: pretix::read(&row.pretix_json)?, warnings: row.warnings.0 })
}

/// The hall that was made from it, unless that has been removed.
pub async fn saved_as(db: impl PgExecutor<'_>, actor: Actor, id: UploadId) -> Result<Option<Hall>> {
    actor.require(Role::Operator)?;
    let hall = sqlx::query_as!(
        Hall,
        "select hall.id, name, time_zone, revision from plan_upload join hall on hall.id = saved_as
         where plan_upload.id = $1 and account_id = $2 and removed_at is null",
        id.0,
        actor.id.0,
    );
    Ok(hall.fetch_optional(db).await?)
}

/// One upload makes one hall. Saving it again corrects that hall, whose details were `seen`.
pub async fn save(
    db: &PgPool,
    actor: Actor,
    id: UploadId,
    seen: Option<&Details>,
    new: &Details,
) -> Result<(HallId, Saved)> {
    let plan = get(db, actor, id).await?.plan;
    let mut tx = db.begin().await?;
    sqlx::query!("select from plan_upload where id = $1 for update", id.0).execute(&mut *tx).await?;
    let outcome = if let Some(hall) = saved_as(&mut *tx, actor, id).await? {
        (hall.id, hall_details::write(&mut tx, actor, hall.id, seen, new).await?)
    } else {
        let hall = hall::insert(&mut tx, actor, HallId(Uuid::now_v7()), new, &plan).await?;
        sqlx::query!("update plan_upload set saved_as = $2 where id = $1", id.0, hall.id.0).execute(&mut *tx).await?;
        (hall.id, Saved::NewHall)
    };
    tx.commit().await?;
    Ok(outcome)
}
