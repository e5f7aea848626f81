//! Closing and drawing. As in RFC 3797, the list is published before anyone can know the seed, and the two decide the
//! order between them. `docs/box-office/lotteries.md` repeats `order` in a script, so neither may change.

use base::{
    Error, Result,
    actor::Actor,
    audit::{Action, Field},
    creation,
    creation::Created,
    error::Refusal,
    idempotency_key::IdempotencyKey,
    ids::LotteryId,
    msg, secret, text,
};
use sqlx::{PgConnection, PgPool, types::Json};

use super::{Choice, Date, Lottery, Stage, record};

/// The entries' numbers, the first drawn first.
fn order(list: &str, seed: &str) -> Vec<i32> {
    let hash = secret::long_digest(list);
    let mut numbers: Vec<i32> = list.lines().filter_map(|line| line.split('\t').next()?.parse().ok()).collect();
    numbers.sort_by_cached_key(|number| secret::hash(&format!("{hash}/{seed}/{number}")));
    numbers
}

/// A line for each entry: its number, its count and its choices, with tabs between. None until closing.
pub async fn list(db: &PgPool, lottery: &Lottery) -> Result<Option<String>> {
    Ok(sqlx::query_scalar!("select list from lottery where id = $1", lottery.id.0).fetch_one(db).await?)
}

/// Staff need not wait for its time. False if it was closed already.
pub async fn close(db: &PgPool, actor: Actor, id: LotteryId) -> Result<bool> {
    record::for_staff(db, actor, id).await?;
    let mut tx = db.begin().await?;
    let lottery = record::lock(&mut tx, id).await?;
    match lottery.stage {
        Stage::Open | Stage::Closing => freeze(&mut tx, Some(actor), &lottery).await?,
        Stage::CalledOff => return Err(called_off()),
        _ => return Ok(false),
    }
    tx.commit().await?;
    Ok(true)
}

/// The lottery is locked. Those who have deleted their accounts are left out.
pub(super) async fn freeze(tx: &mut PgConnection, by: Option<Actor>, lottery: &Lottery) -> Result<()> {
    let id = lottery.id.0;
    sqlx::query!("delete from lottery_entry where lottery_id = $1 and customer_id is null", id)
        .execute(&mut *tx)
        .await?;
    let entries = sqlx::query!(
        r#"select number, count, choices as "choices: Json<Vec<Choice>>" from lottery_entry
           where lottery_id = $1 order by number"#,
        id,
    );
    let entries = entries.fetch_all(&mut *tx).await?;
    let list = String::from_iter(entries.iter().map(|entry| {
        let choices = Vec::from_iter(entry.choices.iter().map(Choice::to_string)).join("\t");
        format!("{}\t{}\t{choices}\n", entry.number, entry.count)
    }));
    let hash = secret::long_digest(&list);
    sqlx::query!(
        "update lottery set closed_at = now(), entries = $2, list = $3, entries_hash = $4 where id = $1",
        id,
        entries.len() as i32,
        list,
        hash,
    )
    .execute(&mut *tx)
    .await?;
    let entry = lottery.audit(if by.is_some() { Action::ClosedLottery } else { Action::ClosedLotteryByItself });
    entry.with(Field::Entries, entries.len()).with(Field::Hash, hash).record(tx, by).await
}

/// Fixes the order, once. Seats are then given by [`seat_for`](super::seat_for), or by the worker.
pub async fn draw(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    id: LotteryId,
    seed: &str,
) -> Result<Created<()>> {
    record::for_staff(db, actor, id).await?;
    let seed = text::line("seed", &text::narrow(seed), 200)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, &("draw", id, &seed)).await?;
    if claim.replayed {
        return Ok(claim.with(()));
    }
    let lottery = record::lock(&mut tx, id).await?;
    lottery.require_ready_to_draw()?;

    let list = sqlx::query_scalar!(r#"select list as "list!" from lottery where id = $1"#, id.0);
    let order = order(&list.fetch_one(&mut *tx).await?, &seed);
    // By number. A join could be planned for the empty table that this was when it was last analysed.
    let mut places = vec![0; order.iter().max().map_or(0, |&last| last as usize)];
    order.iter().zip(1_i32..).for_each(|(&number, place)| places[number as usize - 1] = place);
    sqlx::query!(
        "with drawn as (update lottery set seed = $2, drawn_at = now() where id = $1)
         update lottery_entry set place = ($3::integer[])[number] where lottery_id = $1",
        id.0,
        seed,
        &places,
    )
    .execute(&mut *tx)
    .await?;
    lottery.audit(Action::DrewLottery).with(Field::Seed, seed).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(claim.with(()))
}

impl Lottery {
    pub fn require_ready_to_draw(&self) -> Result<()> {
        match (self.stage, self.paused_date()) {
            (Stage::Open | Stage::Closing, _) => Err(Refusal::LotteryOpen.because(msg!("lottery-is-open"))),
            (Stage::CalledOff, _) => Err(called_off()),
            (Stage::Seating | Stage::Drawn | Stage::Ended, _) => {
                Err(Refusal::AlreadyDrawn.because(msg!("lottery-already-drawn")))
            }
            (_, Some(performance)) => Err(Refusal::NotOnSale.because(msg!("lottery-date-is-paused", performance))),
            _ if self.dates.iter().any(Date::takes_winners) => Ok(()),
            _ => Err(Refusal::NotOnSale.because(msg!("lottery-has-no-date"))),
        }
    }
}

fn called_off() -> Error {
    Refusal::LotteryClosed.because(msg!("lottery-was-called-off"))
}
