//! A hall's name and time zone, and correcting them.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    hall_time::TimeZone,
    ids::HallId,
    text,
};
use sqlx::{PgConnection, PgPool};

use super::{Hall, hall};
use crate::scheduling::time_zone;

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub name: String,
    pub time_zone: TimeZone,
}

impl Details {
    pub fn parse(name: &str, time_zone: &str) -> Result<Self> {
        Ok(Self { name: text::line("name", name, 200)?, time_zone: TimeZone::parse(time_zone)? })
    }

    pub fn of(hall: &Hall) -> Self {
        Self { name: hall.name.clone(), time_zone: hall.time_zone }
    }
}

/// What saving a hall's details did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saved {
    Nothing,
    NewHall,
    Name,
    /// And perhaps the name. So many dates have kept their local times.
    TimeZone {
        dates: usize,
    },
}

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
