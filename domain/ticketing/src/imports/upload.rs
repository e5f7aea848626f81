//! A sheet that has been read, kept while its uploader looks it over. `privacy::prune` deletes it after a day.

use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::UploadId,
};
use sqlx::PgPool;
use uuid::Uuid;

use super::Sheet;

pub async fn keep(db: &PgPool, actor: Actor, sheet: &Sheet) -> Result<UploadId> {
    actor.require(Role::Operator)?;
    let (id, json) = (Uuid::now_v7(), serde_json::to_string(sheet).map_err(Error::internal)?);
    sqlx::query!("insert into booking_upload (id, account_id, sheet) values ($1, $2, $3)", id, actor.id.0, json)
        .execute(db)
        .await?;
    Ok(UploadId(id))
}

pub async fn get(db: &PgPool, actor: Actor, id: UploadId) -> Result<Sheet> {
    actor.require(Role::Operator)?;
    let json =
        sqlx::query_scalar!("select sheet from booking_upload where id = $1 and account_id = $2", id.0, actor.id.0);
    serde_json::from_str(&json.fetch_optional(db).await?.ok_or_else(UploadId::not_found)?).map_err(Error::internal)
}
