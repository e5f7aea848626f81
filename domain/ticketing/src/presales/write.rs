//! Making and changing a presale. Its dates are locked meanwhile, so no order is decided by half of a change.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    creation,
    creation::Created,
    hall_time::{GivenTime, TimeZone},
    idempotency_key::IdempotencyKey,
    ids::{PerformanceId, PresaleId, ShowId},
    messages::{ToValue, some_of},
    msg, text,
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool};

use super::{Codes, Presale, blocks, codes, get, load};
use crate::{programme::performance, scheduling::run::Selection};

#[derive(Clone, Debug, Serialize)]
pub struct Details {
    pub name: String,
    pub dates: Vec<PerformanceId>,
    /// Without an offset, on the clock of the first date's hall.
    pub opens_at: GivenTime,
    /// Bookings, by all its codes and on all its dates.
    pub max_uses: Option<i32>,
    /// Empty for none.
    pub block: String,
    pub codes: Codes,
    pub is_active: bool,
}

impl From<Presale> for Details {
    fn from(Presale { name, dates, opens_at, max_uses, block, codes, is_active, .. }: Presale) -> Self {
        let (opens_at, block) = (opens_at.utc().into(), block.unwrap_or_default());
        Self { name, dates, opens_at, max_uses, block, codes, is_active }
    }
}

pub async fn create(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    show: ShowId,
    details: &Details,
) -> Result<Created<Presale>> {
    actor.require_for(Role::Operator, show)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("presale", show, details)).await?;
    let id = PresaleId(claim.record);
    if claim.replayed {
        return Ok(claim.with(load(&mut *tx, id).await?));
    }
    let zone = lock_dates(&mut tx, show, &details.dates).await?;
    let new = write(&mut tx, actor, (show, id), zone, None, details).await?;
    require_block(&mut tx, &new).await?;
    renew_editions(&mut tx, &new.dates).await?;
    tx.commit().await?;
    Ok(claim.with(new))
}

/// False if it was like this already. `seen` is the version that the change was made from.
pub async fn change(db: &PgPool, actor: Actor, id: PresaleId, seen: Option<i32>, details: &Details) -> Result<bool> {
    let show = get(db, actor, id).await?.show;
    let mut tx = db.begin().await?;
    let zone = lock_dates(&mut tx, show, &details.dates).await?;
    let old = load(&mut *tx, id).await?;
    Error::unless_current(seen, old.version)?;
    let new = write(&mut tx, actor, (show, id), zone, Some(&old), details).await?;
    if new.version == old.version {
        return Ok(false);
    }
    if new.block != old.block {
        require_block(&mut tx, &new).await?;
    }
    renew_editions(&mut tx, &[old.dates, new.dates].concat()).await?;
    tx.commit().await?;
    Ok(true)
}

/// With all the show's halls, so its presales change one at a time. Returns the zone of the first date.
async fn lock_dates(tx: &mut PgConnection, show: ShowId, dates: &[PerformanceId]) -> Result<TimeZone> {
    match (Selection { show, only: Some(dates) }).lock(tx).await {
        Ok(dates) => Ok(dates.first().ok_or_else(PerformanceId::not_found)?.hall.time_zone),
        Err(Error::Invalid { message, .. }) => Err(Error::invalid("performance_ids", message)),
        Err(error) => Err(error),
    }
}

/// A misspelt name would open nothing, and nobody would know until the presale began.
async fn require_block(tx: &mut PgConnection, presale: &Presale) -> Result<()> {
    let Some(name) = &presale.block else { return Ok(()) };
    let exists = blocks(tx, &presale.dates).await?.contains(name);
    if exists { Ok(()) } else { Err(Error::invalid("block", msg!("no-such-block", name))) }
}

/// The API shows a performance with its presales, under one `ETag`.
pub(super) async fn renew_editions(tx: &mut PgConnection, dates: &[PerformanceId]) -> Result<()> {
    sqlx::query!("update performance set version = version + 1 where id = any($1)", dates as _).execute(tx).await?;
    Ok(())
}

/// The version rises, and the log has an entry, only if something is different.
pub(super) async fn write(
    tx: &mut PgConnection,
    actor: Actor,
    (show, id): (ShowId, PresaleId),
    zone: TimeZone,
    old: Option<&Presale>,
    details: &Details,
) -> Result<Presale> {
    let codes = details.codes.checked(old.map(|old| &old.codes))?;
    if details.max_uses.is_some_and(|most| most < 1) {
        return Err(Error::invalid("max_uses", msg!("discount-bad-limit")));
    }
    sqlx::query!(
        "with written as (
             insert into presale (id, show_id, name, opens_at, max_uses, block_name, is_active)
             values ($1, $2, $3, $4, $5, $6, $7)
             on conflict (id) do update set name = $3, opens_at = $4, max_uses = $5, block_name = $6, is_active = $7),
         dropped as (delete from presale_date where presale_id = $1 and performance_id <> all($8))
         insert into presale_date select unnest($8::uuid[]), $1 on conflict do nothing",
        id.0,
        show.0,
        text::line("name", &details.name, 60)?,
        details.opens_at.resolve("opens_at", zone)?.utc(),
        details.max_uses,
        text::optional_line("block", &details.block, 40)?,
        details.is_active,
        &details.dates as _,
    )
    .execute(&mut *tx)
    .await?;
    codes::write(tx, id, old.map(|old| &old.codes), &codes).await?;

    let mut new = load(&mut *tx, id).await?;
    // Orders on a date that is not locked may have come meanwhile.
    if old.is_some_and(|old| new == Presale { uses: new.uses, ..old.clone() }) {
        return Ok(new);
    }
    if old.is_some() {
        new.version += 1;
        sqlx::query!("update presale set version = $2 where id = $1", id.0, new.version).execute(&mut *tx).await?;
    }
    describe(tx, old, &new).await?.record(tx, actor).await?;
    Ok(new)
}

async fn describe(tx: &mut PgConnection, old: Option<&Presale>, new: &Presale) -> Result<Entry> {
    let values = |presale: &Presale| {
        [
            (Field::Name, presale.name.to_value()),
            (Field::SaleOpens, presale.opens_at.to_value()),
            (Field::Limit, presale.max_uses.to_value()),
            (Field::Block, presale.block.to_value()),
            (Field::Codes, presale.codes.label().to_value()),
            (Field::Status, presale.state().to_value()),
        ]
    };
    let (was, had) = (old.map(values), old.map_or(&[][..], |old| &old.dates));
    let action = if old.is_some() { Action::ChangedPresale } else { Action::CreatedPresale };
    let entry =
        values(new).into_iter().enumerate().fold(Entry::new(action, new.id.0, &new.name), |entry, (at, now)| {
            entry.change(now.0, was.as_ref().map(|was| &was[at].1), now.1)
        });
    let dates = performance::load_many(tx, &[had, &new.dates].concat()).await?;
    let not_among = |others: &[PerformanceId]| {
        some_of(dates.iter().filter(|date| !others.contains(&date.id)).map(|date| date.starts_at))
    };
    Ok(entry.change(Field::Performance, not_among(&new.dates), not_among(had)))
}
