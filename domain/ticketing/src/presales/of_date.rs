//! The shared codes of one date, read and replaced as a list among its terms.

use base::{
    Error, Result,
    actor::{Actor, is_operator_for},
    boxed,
    hall_time::GivenTime,
    ids::{PerformanceId, PresaleId},
    msg,
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{
    Codes, Details, Presale, load_many,
    write::{renew_editions, write},
};
use crate::{pricing::discount::fold, programme::Performance};

const MAX_CODES_OF_A_DATE: usize = 20;

#[derive(Clone, Debug, Serialize)]
pub struct DateCode {
    pub code: String,
    pub opens_at: GivenTime,
    pub max_uses: Option<i32>,
    /// Empty for none.
    pub block: String,
}

/// Those that are switched on. Codes are secrets, so only operators are told of any.
pub async fn list(db: &PgPool, viewer: Option<Actor>, date: &Performance) -> Result<Option<Vec<Presale>>> {
    if !is_operator_for(viewer, date.show_id) {
        return Ok(None);
    }
    let mut presales = shared(&mut *db.acquire().await?, date.id).await?;
    presales.retain(|presale| presale.is_active);
    Ok(Some(presales))
}

/// Makes `codes` the shared codes of a date that is locked with its hall. False if they were already.
///
/// No other date is touched: where a presale has several, this one leaves it. One that has no other date is changed or
/// switched off, and so keeps its count of uses.
#[boxed]
pub async fn replace(tx: &mut PgConnection, actor: Actor, date: &Performance, codes: &[DateCode]) -> Result<bool> {
    if codes.len() > MAX_CODES_OF_A_DATE {
        return Err(Error::invalid("presales", msg!("presale-too-many", most = MAX_CODES_OF_A_DATE)));
    }
    rewrite(tx, actor, date, codes).await.map_err(|error| match error {
        Error::Invalid { message, .. } => Error::invalid("presales", message),
        error => error,
    })
}

async fn rewrite(tx: &mut PgConnection, actor: Actor, date: &Performance, codes: &[DateCode]) -> Result<bool> {
    sqlx::query!(
        "select from presale where id in (select presale_id from presale_date where performance_id = $1)
         order by id for no key update",
        date.id.0,
    )
    .execute(&mut *tx)
    .await?;
    let (mut olds, mut wanted, zone) = (shared(tx, date.id).await?, Vec::from_iter(codes), date.hall.time_zone);
    olds.sort_by_key(|old| !old.is_active);

    let mut is_changed = false;
    for old in &olds {
        let kept = Details::from(old.clone());
        let is_its_code =
            |given: &&DateCode| matches!(&old.codes, Codes::Shared(own) if fold(own) == fold(&given.code));
        let details = match (wanted.iter().position(is_its_code), old.dates.len()) {
            (Some(at), 1) => Details { name: kept.name, ..wanted.remove(at).details(date.id) },
            (_, _) if !old.is_active => continue,
            (Some(at), _) if wanted[at].has_terms_of(old, date)? => {
                wanted.remove(at);
                continue;
            }
            (_, 1) => Details { is_active: false, ..kept },
            (_, _) => Details { dates: old.dates.iter().copied().filter(|&id| id != date.id).collect(), ..kept },
        };
        is_changed |= write(tx, actor, (old.show, old.id), zone, Some(old), &details).await?.version != old.version;
    }
    for given in wanted {
        write(tx, actor, (date.show_id, PresaleId(Uuid::now_v7())), zone, None, &given.details(date.id)).await?;
        is_changed = true;
    }
    if is_changed {
        renew_editions(tx, &[date.id]).await?;
    }
    Ok(is_changed)
}

impl DateCode {
    fn details(&self, date: PerformanceId) -> Details {
        let Self { code, opens_at, max_uses, block } = self.clone();
        let (name, codes) = (code.clone(), Codes::Shared(code));
        Details { name, dates: vec![date], opens_at, max_uses, block, codes, is_active: true }
    }

    fn has_terms_of(&self, presale: &Presale, date: &Performance) -> Result<bool> {
        Ok(self.opens_at.resolve("opens_at", date.hall.time_zone)?.utc() == presale.opens_at.utc()
            && self.max_uses == presale.max_uses
            && self.block == presale.block.as_deref().unwrap_or_default())
    }
}

async fn shared(db: &mut PgConnection, date: PerformanceId) -> Result<Vec<Presale>> {
    let ids = sqlx::query_scalar!(
        "select id from presale join presale_date on presale_id = id where performance_id = $1",
        date.0,
    );
    let ids = ids.fetch_all(&mut *db).await?;
    let mut presales = load_many(db, &ids).await?;
    presales.retain(|presale| matches!(presale.codes, Codes::Shared(_)));
    Ok(presales)
}
