//! Correcting a hall's name or time zone.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    ids::HallId,
};
use sqlx::{PgConnection, PgPool};

use super::time_zone;
use crate::halls::{Details, Saved, hall};

/// `seen` is what is meant to be replaced.
pub async fn correct(db: &PgPool, actor: Actor, id: HallId, seen: Option<&Details>, new: &Details) -> Result<Saved> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let saved = write(&mut tx, actor, id, seen, new).await?;
    tx.commit().await?;
    Ok(saved)
}

pub(crate) async fn write(
    tx: &mut PgConnection,
    actor: Actor,
    id: HallId,
    seen: Option<&Details>,
    new: &Details,
) -> Result<Saved> {
    hall::lock(tx, id).await?;
    let old = Details::of(&hall::get(&mut *tx, actor, id).await?);
    if *new == old {
        return Ok(Saved::Nothing);
    }
    Error::unless_current(seen, &old)?;
    let (action, saved) = if new.time_zone == old.time_zone {
        (Action::RenamedHall, Saved::Name)
    } else {
        (Action::ChangedHall, Saved::TimeZone { dates: time_zone::change(tx, id, new.time_zone).await? })
    };
    sqlx::query!("update hall set name = $2 where id = $1", id.0, new.name).execute(&mut *tx).await?;
    Entry::new(action, id.0, &new.name)
        .change(Field::Name, old.name, &new.name)
        .change(Field::TimeZone, old.time_zone.name(), new.time_zone.name())
        .record(tx, actor)
        .await?;
    Ok(saved)
}
