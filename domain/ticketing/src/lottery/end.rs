//! Ending a lottery, which gives its dates back to the general sale.

use base::{Result, actor::Actor, audit::Action, boxed, ids::LotteryId, outbox::Job};
use sqlx::{PgConnection, PgPool};

use super::{Lottery, Stage, record};
use crate::waiting_list;

const LETTERS_AT_ONCE: usize = 10_000;

/// Before the draw, this calls it off. Winners keep their seats and their deadlines. False if it had ended already.
pub async fn end(db: &PgPool, actor: Actor, id: LotteryId) -> Result<bool> {
    record::for_staff(db, actor, id).await?;
    let mut tx = db.begin().await?;
    let lottery = record::lock_with_dates(&mut tx, id).await?;
    if lottery.stage.is_over() {
        return Ok(false);
    }
    finish(&mut tx, Some(actor), &lottery).await?;
    tx.commit().await?;
    Ok(true)
}

/// The lottery and its dates are locked.
#[boxed]
pub(super) async fn finish(tx: &mut PgConnection, by: Option<Actor>, lottery: &Lottery) -> Result<()> {
    if lottery.stage != Stage::Drawn {
        tell_the_rest(tx, lottery).await?;
    }
    sqlx::query!(
        "with ended as (update lottery set ended_at = now() where id = $1)
         update performance set lottery_id = null where lottery_id = $1",
        lottery.id.0,
    )
    .execute(&mut *tx)
    .await?;
    lottery
        .audit(if by.is_some() { Action::EndedLottery } else { Action::EndedLotteryByItself })
        .record(tx, by)
        .await?;
    waiting_list::offer_all(tx, &lottery.date_ids()).await
}

/// Writes to everyone who has won nothing.
pub(super) async fn tell_the_rest(tx: &mut PgConnection, lottery: &Lottery) -> Result<()> {
    let numbers = sqlx::query_scalar!(
        "select number from lottery_entry
         where lottery_id = $1 and booking_id is null and customer_id is not null order by place",
        lottery.id.0,
    );
    for some in numbers.fetch_all(&mut *tx).await?.chunks(LETTERS_AT_ONCE) {
        let letters = Vec::from_iter(some.iter().map(|&number| Job::LotteryLost { lottery: lottery.id, number }));
        Job::enqueue_in_bulk(tx, letters).await?;
    }
    Ok(())
}
