//! Bearer tokens. A token acts as its account, with whatever role that has now.

use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    Result,
    actor::{Actor, Role},
    ids::AccountId,
    secret,
};

pub async fn authenticate(db: &PgPool, token: &str) -> Result<Option<Actor>> {
    Ok(sqlx::query_as!(
        Actor,
        "select account.id, role from api_token join account on account.id = account_id
         where hash = $1 and disabled_at is null",
        secret::hash(token),
    )
    .fetch_optional(db)
    .await?)
}

/// Makes `token` the key to an admin account that has no address and no password. For the command
/// line only, whose user holds the database's password anyway.
pub async fn install_for_automation(db: &PgPool, token: &str) -> Result<Actor> {
    let automation = Actor { id: AccountId(Uuid::max()), role: Role::Admin };
    let mut tx = db.begin().await?;
    sqlx::query!(
        "insert into account (id, name, role) values ($1, 'Automation', 'admin') on conflict do nothing",
        automation.id.0,
    )
    .execute(&mut *tx)
    .await?;
    sqlx::query!(
        "insert into api_token (id, account_id, name, hash) values ($1, $1, 'zaseki up', $2)
         on conflict (id) do update set hash = excluded.hash",
        automation.id.0,
        secret::hash(token),
    )
    .execute(&mut *tx)
    .await?;
    tx.commit().await?;
    Ok(automation)
}
