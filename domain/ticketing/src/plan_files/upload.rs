//! A plan that has been read but not saved, kept while its uploader looks it over.
//! `privacy::prune` deletes it after a day.

use base::{
    Result,
    actor::{Actor, Role},
    ids::UploadId,
};
use sqlx::{PgPool, types::Json};
use uuid::Uuid;

use super::{import::Imported, pretix};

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
