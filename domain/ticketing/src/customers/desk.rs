//! Keeping a record in step with what the desk types on a booking.

use accounts::Email;
use base::{
    Result,
    actor::{Actor, Role},
    audit::{Action, Entry},
    ids::CustomerId,
    text,
};
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{consent, consent::Source, edit, merges, names, record};
use crate::orders::{Booking, Kind, order::Guest};

/// The record takes the details that it lacked. If the buyer `wants_news`, that is for the booking's address.
pub async fn after_sale(db: &PgPool, actor: Actor, booking: &Booking, wants_news: bool) -> Result<()> {
    actor.require(Role::Seller)?;
    let Some(id) = booking.record.filter(|_| booking.customer.is_none()) else { return Ok(()) };
    let email = booking.email.as_ref().map(Email::as_str);
    sqlx::query!(
        "update customer
         set name = coalesce(nullif(name, ''), $2), reading = coalesce(reading, $3), email = coalesce(email, $4),
             phone = coalesce(phone, $5), version = version + 1
         where id = $1 and not has_account
           and (name, reading, email, phone)
               is distinct from (coalesce(nullif(name, ''), $2), coalesce(reading, $3), coalesce(email, $4), coalesce(phone, $5))",
        id.0,
        booking.name,
        booking.reading,
        email,
        booking.phone,
    )
    .execute(db)
    .await?;
    if !wants_news || email.is_none() {
        return Ok(());
    }

    let mut tx = db.begin().await?;
    merges::lock(&mut tx).await?;
    let person = record::load(&mut *tx, id).await?;
    let with_the_address = match person.records.iter().find(|record| record.email == booking.email) {
        Some(record) => record.id,
        // Staff picked this person, who then gave a second address. A record has room for one.
        None => {
            let second = sqlx::query_scalar!(
                "insert into customer (id, name, reading, email, phone, merged_into, merged_via)
                 values ($1, $2, $3, $4, $5, $6, $7) returning id",
                Uuid::now_v7(),
                booking.name,
                booking.reading,
                email,
                booking.phone,
                person.id.0,
                id.0,
            );
            second.fetch_one(&mut *tx).await?
        }
    };
    consent::record(&mut *tx, with_the_address, true, Source::Desk, Some(actor)).await?;
    Ok(tx.commit().await?)
}

/// For a locked booking whose details have just become `new`. True if it now has another record.
pub(crate) async fn follow_correction(tx: &mut PgConnection, actor: Actor, old: &Booking, new: &Guest) -> Result<bool> {
    if old.account().is_some() || old.kind == Kind::Allocation {
        return Ok(false);
    }
    let mut named = new.record;
    if let Some(picked) = named.filter(|&picked| Some(picked) != old.record) {
        actor.require(Role::Seller)?;
        sqlx::query!("select from customer where id = $1 for key share", picked.0).execute(&mut *tx).await?;
        let theirs = record::load(&mut *tx, picked).await?.record_ids();
        if old.record.is_none_or(|had| !theirs.contains(&had)) {
            if !new.names_an_unconfirmed_account(tx).await? {
                Entry::new(Action::ReassignedBooking, old.id.0, &old.reference).record(tx, actor).await?;
                return move_to(tx, old, Some(picked)).await;
            }
            named = None;
        }
    }
    if (&old.name, &old.reading, &old.email, &old.phone) == (&new.name, &new.reading, &new.email, &new.phone) {
        return Ok(false);
    }
    if let Some(id) = old.record
        && !has_changed_hands(tx, id, old, new).await?
    {
        if named.is_some() || !new.is_anonymous() && is_only_for(tx, id, old).await? {
            return correct(tx, id, old, new).await.map(|()| false);
        }
        // Staff who see no records can neither change a regular's nor say that this is someone else.
        if !actor.is(Role::Seller) && !is_only_for(tx, id, old).await? {
            return Ok(false);
        }
    }
    if new.is_anonymous() {
        return move_to(tx, old, None).await;
    }
    let own = sqlx::query_scalar!(
        "insert into customer (id, name, reading, email, phone) values ($1, $2, $3, $4, $5) returning id",
        Uuid::now_v7(),
        new.name,
        new.reading,
        new.email.as_ref().map(Email::as_str),
        new.phone,
    );
    let own = own.fetch_one(&mut *tx).await?;
    move_to(tx, old, Some(own)).await
}

/// The booking has passed to someone whom its record is not about.
async fn has_changed_hands(tx: &mut PgConnection, id: CustomerId, old: &Booking, new: &Guest) -> Result<bool> {
    if !names::is_someone_else(old, new) {
        return Ok(false);
    }
    let name = text::search_key(&new.name);
    Ok(record::load(tx, id).await?.records.iter().all(|record| text::search_key(&record.name) != name))
}

/// Each detail that the record had as the booking did.
async fn correct(tx: &mut PgConnection, id: CustomerId, old: &Booking, new: &Guest) -> Result<()> {
    sqlx::query!(
        "update customer
         set name = case when name = $2 then $3 else name end,
             reading = case when reading is not distinct from $4 then $5 else reading end,
             email = case when email is not distinct from $6 then $7 else email end,
             phone = case when phone is not distinct from $8 then $9 else phone end,
             version = version + 1
         where id = $1 and not has_account and not $10",
        id.0,
        old.name,
        new.name,
        old.reading,
        new.reading,
        old.email.as_ref().map(Email::as_str),
        new.email.as_ref().map(Email::as_str),
        old.phone,
        new.phone,
        new.is_anonymous(),
    )
    .execute(tx)
    .await?;
    Ok(())
}

/// A record that was made for this booking alone does not outlast the mistake.
async fn move_to(tx: &mut PgConnection, booking: &Booking, record: Option<CustomerId>) -> Result<bool> {
    sqlx::query!("update booking set record_id = $2 where id = $1", booking.id.0, record.map(|id| id.0))
        .execute(&mut *tx)
        .await?;
    if let Some(had) = booking.record
        && is_only_for(tx, had, booking).await?
        && !consent::is_given(&mut *tx, had).await?
    {
        edit::delete(tx, &[had]).await?;
    }
    Ok(true)
}

/// The record has nothing but what this booking's sale put in it. It stays so until the transaction ends.
async fn is_only_for(tx: &mut PgConnection, id: CustomerId, booking: &Booking) -> Result<bool> {
    sqlx::query!("select from customer where id = $1 and not has_account for update", id.0).execute(&mut *tx).await?;
    let is_bare = sqlx::query_scalar!(
        r#"select exists (
               select from customer where id = $1 and not has_account and written_at is null and merged_into is null
                 and not exists (select from customer where merged_via = $1)
                 and not exists (select from booking where record_id = $1 and id <> $2)) as "is_bare!""#,
        id.0,
        booking.id.0,
    );
    Ok(is_bare.fetch_one(tx).await?)
}
