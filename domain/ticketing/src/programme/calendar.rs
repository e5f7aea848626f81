//! A hall holds one performance at a time.

use base::{
    Result,
    actor::{Actor, Role},
    error::Refusal,
    ids::PerformanceId,
    msg, paging,
};
use sqlx::{PgConnection, PgPool};

use super::{Performance, performance};

/// One may begin as another ends. A draft has the hall too, and a postponed date has not.
pub async fn require_free(tx: &mut PgConnection, wanted: &Performance) -> Result<()> {
    let rival = sqlx::query_scalar!(
        "select id from performance
         where hall_id = $1 and id <> $2 and status not in ('postponed', 'cancelled')
           and starts_at > $3::timestamptz - interval '1 day' and starts_at < $4 and ends_at(performance) > $3
         order by starts_at limit 1",
        wanted.hall.id.0,
        wanted.id.0,
        wanted.starts_at.utc(),
        wanted.ends_at().utc(),
    );
    let Some(rival) = rival.fetch_optional(&mut *tx).await? else { return Ok(()) };
    let rival = performance::load(tx, rival).await?;
    Err(Refusal::HallBusy.because(msg!(
        "hall-busy",
        hall = wanted.hall.name,
        time = wanted.starts_at,
        title = rival.title,
        from = rival.starts_at.clock(),
        to = rival.ends_at().clock()
    )))
}

/// The first coming pairs that share a hall at one time. Only a site that is older than this rule has any.
pub async fn overlaps(db: &PgPool, actor: Actor) -> Result<Vec<[Performance; 2]>> {
    actor.require(Role::Operator)?;
    let pairs = sqlx::query!(
        "select first.id as first, second.id as second
         from performance as first join performance as second using (hall_id)
         where first.starts_at > now() - interval '1 day' and ends_at(first) > now()
           and second.starts_at >= first.starts_at and second.starts_at < ends_at(first)
           and (first.starts_at, first.id) < (second.starts_at, second.id)
           and first.status not in ('postponed', 'cancelled') and second.status not in ('postponed', 'cancelled')
         order by first.starts_at, first.id, second.id limit $1",
        paging::PAGE_SIZE as i64,
    )
    .fetch_all(db)
    .await?;
    let ids: Vec<_> = pairs.iter().flat_map(|pair| [pair.first, pair.second]).collect();
    let performances = performance::load_many(db, &ids).await?;
    let find = |id: PerformanceId| performances.iter().find(|performance| performance.id == id).cloned();
    Ok(pairs.iter().filter_map(|pair| Some([find(pair.first)?, find(pair.second)?])).collect())
}
