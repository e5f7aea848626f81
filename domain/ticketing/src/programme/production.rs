//! A production is a show in a hall. It draws its own lines between the categories, and its dates share them.

use std::sync::Arc;

use base::{
    Error, Result,
    actor::{Actor, Role},
    error::OnConstraint,
    ids::{HallId, ProductionId, ShowId},
    msg,
};
use sqlx::{PgConnection, PgPool};

use crate::halls::{Hall, Layout, LayoutKey};

/// The first time, it starts from the hall's own categories. The hall is locked.
pub(crate) async fn open(tx: &mut PgConnection, show: ShowId, hall: HallId) -> Result<ProductionId> {
    let id = sqlx::query_scalar!(
        r#"with opened as (
               insert into production (show_id, hall_id, categories) 
               select $1, id, categories from hall where id = $2 and removed_at is null
               on conflict do nothing returning id
           ), painted as (
               insert into production_seat select opened.id, seat.id, category from opened, seat where hall_id = $2)
           select id as "id!: ProductionId" from opened
           union all select id from production where (show_id, hall_id) = ($1, $2)"#,
        show.0,
        hall.0,
    );
    let no_show = || Error::invalid("show_id", msg!("not-found", kind = "show"));
    let id = id.fetch_optional(tx).await.on_constraint("production_show_id_fkey", no_show)?;
    id.ok_or_else(|| Error::invalid("hall_id", msg!("not-found", kind = "hall")))
}

/// The hall's own, until the show has a date there or has painted it.
pub async fn layout(db: &PgPool, show: ShowId, hall: &Hall) -> Result<Arc<Layout>> {
    let found =
        sqlx::query!("select id, revision from production where (show_id, hall_id) = ($1, $2)", show.0, hall.id.0);
    let own = LayoutKey::of(hall);
    let key = found.fetch_optional(db).await?.map_or(own, |found| own.painted(found.id, found.revision));
    Layout::cached(db, key).await
}

/// The halls in which a show is produced, by name.
pub async fn of_show(db: &PgPool, actor: Actor, show: ShowId) -> Result<Vec<Hall>> {
    actor.require_for(Role::Operator, show)?;
    let halls = sqlx::query_as!(
        Hall,
        "select hall.id, name, time_zone, hall.revision from production join hall on hall.id = hall_id
         where show_id = $1 order by name, hall.id",
        show.0,
    );
    Ok(halls.fetch_all(db).await?)
}
