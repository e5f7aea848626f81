//! A customer enters, and changes or withdraws their entry until closing.

use base::{
    Error, Result,
    actor::{Actor, Role},
    creation,
    creation::Created,
    error::{OnConstraint, Refusal},
    idempotency_key::IdempotencyKey,
    ids::{AccountId, LotteryId},
    msg,
    outbox::Job,
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool, types::Json};

use super::{Choice, Lottery, MAX_CHOICES, record, stretches};
use crate::{halls::Category, orders, orders::quota};

const MAX_ENTRIES: i32 = 200_000;

/// What an entry asks for.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Wish {
    pub count: usize,
    /// The first choice first. At most one is won.
    pub choices: Vec<Choice>,
}

/// Returns the entry's number.
pub async fn enter(
    db: &PgPool,
    customer: Actor,
    key: Option<&IdempotencyKey>,
    id: LotteryId,
    wish: &Wish,
) -> Result<Created<i32>> {
    customer.require(Role::Customer)?;
    let lottery = record::get(db, Some(customer), id).await?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, customer.id.0, key, &("lottery entry", id, wish)).await?;
    let earlier = sqlx::query_scalar!(
        "select number from lottery_entry where customer_id = $1 and lottery_id = $2",
        customer.id.0,
        id.0,
    );
    match (earlier.fetch_optional(&mut *tx).await?, claim.replayed) {
        (Some(number), true) => return Ok(claim.with(number)),
        (Some(_), false) => return Err(already_entered()),
        (None, true) => return Err(Error::KeyReused),
        (None, false) => wish.check(&mut tx, &lottery, customer.id).await?,
    }
    if lock_open(&mut tx, id).await? >= MAX_ENTRIES {
        return Err(Refusal::LotteryClosed.because(msg!("lottery-is-full", most = MAX_ENTRIES)));
    }
    // The account's lock waits for one that is being closed.
    let number = sqlx::query_scalar!(
        "with counted as (update lottery set entries = entries + 1, last_number = last_number + 1 where id = $1
                          returning last_number)
         insert into lottery_entry (lottery_id, number, place, customer_id, count, choices)
         select $1, last_number, last_number, entrant.id, $3, $4
         from counted, (select id from account where id = $2 and disabled_at is null for key share) as entrant
         returning number",
        id.0,
        customer.id.0,
        wish.count as i32,
        Json(&wish.choices) as _,
    );
    let number = number.fetch_optional(&mut *tx).await.on_constraint("one_entry_per_customer", already_entered)?;
    let number = number.ok_or(Error::SignedOut)?;
    Job::LotteryEntered { lottery: id, number }.enqueue(&mut tx).await?;
    tx.commit().await?;
    Ok(claim.with(number))
}

/// It keeps its number. False if it was like this already.
pub async fn change(db: &PgPool, customer: Actor, id: LotteryId, wish: &Wish) -> Result<bool> {
    let lottery = record::get(db, Some(customer), id).await?;
    let mut tx = db.begin().await?;
    wish.check(&mut tx, &lottery, customer.id).await?;
    lock_open(&mut tx, id).await?;
    let is_changed = sqlx::query_scalar!(
        r#"with was as (select count, choices from lottery_entry where customer_id = $1 and lottery_id = $2)
           update lottery_entry set count = $3, choices = $4 where customer_id = $1 and lottery_id = $2
           returning (count, choices) <> (table was) as "is_changed!""#,
        customer.id.0,
        id.0,
        wish.count as i32,
        Json(&wish.choices) as _,
    );
    let is_changed = is_changed.fetch_optional(&mut *tx).await?.ok_or_else(not_found)?;
    tx.commit().await?;
    Ok(is_changed)
}

/// False if there was none.
pub async fn withdraw(db: &PgPool, customer: Actor, id: LotteryId) -> Result<bool> {
    record::get(db, Some(customer), id).await?;
    let mut tx = db.begin().await?;
    lock_open(&mut tx, id).await?;
    let counted = sqlx::query!(
        "with withdrawn as (delete from lottery_entry where customer_id = $1 and lottery_id = $2 returning number)
         update lottery set entries = entries - 1 where id = $2 and exists (table withdrawn)",
        customer.id.0,
        id.0,
    );
    let had_one = counted.execute(&mut *tx).await?.rows_affected() == 1;
    tx.commit().await?;
    Ok(had_one)
}

pub fn not_found() -> Error {
    Error::NotFound("entry")
}

fn already_entered() -> Error {
    Refusal::AlreadyEntered.because(msg!("lottery-already-entered"))
}

/// Keeps the list from being frozen. Everyone who enters waits for this lock, so it is taken last.
/// Returns how many entries there are.
async fn lock_open(tx: &mut PgConnection, id: LotteryId) -> Result<i32> {
    let entries = sqlx::query_scalar!(
        "select entries from lottery
         where id = $1 and closed_at is null and ended_at is null and closes_at > statement_timestamp()
         for no key update",
        id.0,
    );
    entries.fetch_optional(tx).await?.ok_or_else(|| Refusal::LotteryClosed.because(msg!("lottery-is-closed")))
}

impl Wish {
    /// Refuses a choice that could not win even if it were drawn first. The draw asks again.
    async fn check(&self, db: &mut PgConnection, lottery: &Lottery, customer: AccountId) -> Result<()> {
        lottery.require_open()?;
        orders::party(self.count, "", false)?;
        if !(1..=MAX_CHOICES).contains(&self.choices.len()) {
            return Err(Error::invalid("choices", msg!("lottery-bad-choices", most = MAX_CHOICES)));
        }
        for (rank, choice) in self.choices.iter().enumerate() {
            let date = lottery.date(choice.date).ok_or_else(Choice::unknown_date)?;
            let (performance, category) = (&date.performance, choice.category.as_deref());
            if self.choices[..rank].contains(choice) {
                return Err(Error::invalid("choices", msg!("lottery-choice-twice", choice = lottery.describe(choice))));
            }
            if !date.can_be_chosen() {
                return Err(Refusal::NotOnSale.because(msg!("lottery-date-is-off", performance)));
            }
            let quota = quota::read(db, performance.id, &[customer]).await?.remove(&customer).unwrap_or_default();
            quota.require_address_for(performance)?;
            quota.require_room_for(performance, self.count)?;

            let layout = performance.layout_within(db).await?;
            if let Some(fault) = category.and_then(|name| Category::fault_in(name, layout.plan.categories())) {
                return Err(Error::invalid("category", fault));
            }
            if !stretches::could_seat(&layout, category, self.count) {
                let message = msg!("lottery-party-too-large", count = self.count, choice = lottery.describe(choice));
                return Err(Error::invalid("count", message));
            }
        }
        Ok(())
    }
}
