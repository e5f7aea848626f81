//! What a lottery does by itself. Each step is one transaction, which any process may take.

use std::time::{Duration, Instant};

use base::{
    Result, boxed,
    ids::{LotteryId, PerformanceId},
};
use sqlx::{PgConnection, PgPool};

use super::{Lottery, Stage, draw, end, record, seat};
use crate::programme::Sale;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Close,
    Seat,
    End,
}

/// Takes one step of each lottery that has one due. Returns the dates of those that did.
#[boxed]
pub async fn advance_all(db: &PgPool) -> Result<Vec<PerformanceId>> {
    let mut changed = Vec::new();
    for id in sqlx::query_scalar!("select id from lottery where ended_at is null").fetch_all(db).await? {
        match advance(db, id).await {
            Ok(dates) => changed.extend(dates.into_iter().flatten()),
            Err(error) => tracing::warn!(lottery = %id, ?error, "a lottery could not go on"),
        }
    }
    Ok(changed)
}

/// For the request that made the draw. What is left after `patience`, or after a failure, is the worker's.
#[boxed]
pub async fn seat_for(db: &PgPool, id: LotteryId, patience: Duration) {
    let began = Instant::now();
    while began.elapsed() < patience {
        match advance(db, id).await {
            Ok(Some(_)) => {}
            Ok(None) => return,
            Err(error) => return tracing::warn!(lottery = %id, ?error, "a draw is left to the worker"),
        }
    }
}

/// Returns its dates, if a step was due.
#[boxed]
async fn advance(db: &PgPool, id: LotteryId) -> Result<Option<Vec<PerformanceId>>> {
    let mut tx = db.begin().await?;
    // Most looks find nothing to do, and must not hold up the desk.
    if record::load(&mut tx, id).await?.step_due(&mut tx).await?.is_none() {
        return Ok(None);
    }
    let lottery = record::lock_with_dates(&mut tx, id).await?;
    match lottery.step_due(&mut tx).await? {
        Some(Step::Close) => draw::freeze(&mut tx, None, &lottery).await?,
        Some(Step::Seat) => Box::pin(seat(&mut tx, &lottery)).await?,
        Some(Step::End) => end::finish(&mut tx, None, &lottery).await?,
        None => return Ok(None),
    }
    tx.commit().await?;
    Ok(Some(lottery.date_ids()))
}

async fn seat(tx: &mut PgConnection, lottery: &Lottery) -> Result<()> {
    let reached = sqlx::query_scalar!(
        r#"select case when left_over = lottery_vacancy(id) then reached else 0 end as "reached!"
           from lottery where id = $1"#,
        lottery.id.0,
    );
    let reached = reached.fetch_one(&mut *tx).await?;
    let reached = seat::next_batch(tx, lottery, reached).await?;
    if reached == lottery.entries && lottery.stage == Stage::Seating {
        end::tell_the_rest(tx, lottery).await?;
    }
    sqlx::query!(
        "update lottery
         set reached = $2, left_over = lottery_vacancy(id),
             seated_at = coalesce(seated_at, case when $2 = entries then now() end)
         where id = $1",
        lottery.id.0,
        reached,
    )
    .execute(tx)
    .await?;
    Ok(())
}

impl Lottery {
    async fn step_due(&self, db: &mut PgConnection) -> Result<Option<Step>> {
        let is_spent = self.dates.iter().all(|date| matches!(date.performance.sale(), Sale::Closed | Sale::Cancelled));
        Ok(match self.stage {
            Stage::Ended | Stage::CalledOff => None,
            _ if is_spent => Some(Step::End),
            Stage::Closing => Some(Step::Close),
            Stage::Open | Stage::Closed => None,
            _ if self.paused_date().is_some() => None,
            Stage::Seating => Some(Step::Seat),
            Stage::Drawn if self.has_reached_the_general_sale() => Some(Step::End),
            Stage::Drawn => {
                let now = sqlx::query!(
                    r#"select reached < entries or left_over is distinct from lottery_vacancy(id) as "may_fit!",
                              exists (select from lottery_entry
                                      where lottery_id = $1 and booking_id is not null
                                        and (select status from booking where id = booking_id) = 'awaiting_payment')
                                  as "awaits_a_winner!"
                       from lottery where id = $1"#,
                    self.id.0,
                );
                let now = now.fetch_one(db).await?;
                if now.may_fit { Some(Step::Seat) } else { (!now.awaits_a_winner).then_some(Step::End) }
            }
        })
    }

    /// An opening that was announced for after the draw is kept.
    fn has_reached_the_general_sale(&self) -> bool {
        self.dates.iter().filter(|date| date.takes_winners()).any(|date| {
            let opens_at = date.performance.terms.sale_opens_at;
            opens_at > self.drawn_at && opens_at.is_some_and(|time| time.utc() <= date.performance.as_of)
        })
    }
}
