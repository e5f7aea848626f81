//! Saying that two records are one person's, and taking that back.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry},
    ids::CustomerId,
    msg,
};
use sqlx::{PgConnection, PgPool};

use super::{Customer, record};

/// Keeps every record with its person until the transaction ends. Merges are rare, so one lock serves them all, and no
/// two can make a cycle. It is taken before any other.
pub async fn lock(tx: &mut PgConnection) -> Result<()> {
    sqlx::query!("select from pg_advisory_xact_lock(hashtextextended('customer merges', 0))").execute(tx).await?;
    Ok(())
}

/// `other`, with all that was merged into it, becomes part of `kept`. False if they are one person already.
pub async fn merge(db: &PgPool, actor: Actor, kept: CustomerId, other: CustomerId) -> Result<bool> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    lock(&mut tx).await?;
    sqlx::query!("select from customer where id in ($1, $2) order by id for no key update", kept.0, other.0)
        .execute(&mut *tx)
        .await?;
    let people = [record::load(&mut *tx, kept).await?, record::load(&mut *tx, other).await?];
    if people[0].id == people[1].id {
        return Ok(false);
    }
    if [people[0].id, people[1].id] != [kept, other] {
        return Err(Error::Stale(msg!("merge-overtaken")));
    }
    if people.iter().any(Customer::has_unconfirmed_account) {
        return Err(Error::invalid("keep", msg!("merge-unconfirmed")));
    }
    if people[1].has_account && !people[0].has_account {
        return Err(Error::invalid("keep", msg!("merge-keeps-the-account")));
    }
    sqlx::query!(
        "update customer set merged_into = $1, merged_via = coalesce(merged_via, $1) where person_id = $2",
        kept.0,
        other.0,
    )
    .execute(&mut *tx)
    .await?;
    // Neither entry names the other, who may turn out to be someone else, and ask to be erased.
    for person in people {
        Entry::new(Action::MergedCustomer, person.id.0, person.shown_name()).record(&mut tx, actor).await?;
    }
    tx.commit().await?;
    Ok(true)
}

/// The record stands by itself again, with those that it brought along. False if it does already.
pub async fn undo(db: &PgPool, actor: Actor, id: CustomerId) -> Result<bool> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    lock(&mut tx).await?;
    let person = record::load(&mut *tx, id).await?;
    if person.id == id {
        return Ok(false);
    }
    set_apart(&mut tx, id).await?;
    Entry::new(Action::UndidMerge, id.0, person.record(id)?.shown_name()).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

/// For a caller that has the lock.
pub async fn set_apart(tx: &mut PgConnection, id: CustomerId) -> Result<()> {
    sqlx::query!(
        "update customer set merged_into = nullif($1, id), merged_via = case when id <> $1 then merged_via end
         where id = any((select branch_of($1, true))::uuid[])",
        id.0,
    )
    .execute(tx)
    .await?;
    Ok(())
}
