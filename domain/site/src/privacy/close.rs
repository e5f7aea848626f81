//! A customer deletes their account.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::Action,
    ids::CustomerId,
    messages::Message,
    msg,
    outbox::Job,
};
use links::Links;
use sqlx::{PgPool, types::Json};
use ticketing::customers::merges;

use super::{person, person::Ties};

/// What deleting an account would touch.
#[derive(Clone, Debug)]
pub struct Closing {
    /// Why it cannot be done yet, if it cannot.
    pub obstacle: Option<Message>,
    pub links: usize,
}

pub async fn closing(db: &PgPool, links: &Links, actor: Actor) -> Result<Closing> {
    let obstacle = obstacle(actor, person::ties(db, CustomerId(actor.id.0)).await?);
    Ok(Closing { obstacle, links: links.owned_by(actor.id).await?.len() })
}

fn obstacle(actor: Actor, ties: Ties) -> Option<Message> {
    if actor.role >= Role::Door {
        Some(msg!("closing-is-staff"))
    } else if ties.is_paying {
        Some(msg!("closing-is-paying"))
    } else if ties.is_owed {
        Some(msg!("closing-is-owed"))
    } else if ties.coming > 0 {
        Some(msg!("closing-has-bookings", count = ties.coming))
    } else {
        None
    }
}

/// The row stays, nameless, because history refers to it. Links go on working, managed by staff.
pub async fn close_account(db: &PgPool, actor: Actor, password: &str) -> Result<()> {
    accounts::require_password(db, actor, password).await?;
    let (mut tx, record) = (db.begin().await?, CustomerId(actor.id.0));
    merges::lock(&mut tx).await?;
    // Keeps out a pause, which would lock the same holds and seats in the other order.
    sqlx::query!(
        "select from (select performance_id from hold where customer_id = $1 order by 1) as held,
                     pg_advisory_xact_lock_shared(performance_lock(performance_id))",
        actor.id.0,
    )
    .execute(&mut *tx)
    .await?;
    // As a change of details does, before the bookings. Whoever has one of those locked can still share the account's key,
    // as a cancellation must for its audit entry, and so can finish.
    sqlx::query!("select from account where id = $1 for no key update", actor.id.0).execute(&mut *tx).await?;
    person::begin_erasing(&mut tx, record).await?;
    // Seats before the account's key, as a booking locks them. Their holds run out, so the waiting list has them first.
    sqlx::query!(
        "update stock set held_until = least(held_until, now())
         where (performance_id, seat_id) in (select performance_id, seat_id from stock where held_by = $1
                                             order by performance_id, seat_id for no key update)",
        actor.id.0,
    )
    .execute(&mut *tx)
    .await?;
    // Waits for a booking in flight, whose foreign key shares this lock.
    sqlx::query!("select from account where id = $1 for update", actor.id.0).execute(&mut *tx).await?;
    let records = person::lock_records(&mut tx, record).await?;
    if let Some(obstacle) = obstacle(actor, person::ties(&mut *tx, record).await?) {
        return Err(Error::invalid("account", obstacle));
    }

    let bookings = person::finish_erasing(&mut tx, record, &records, None).await?;
    sqlx::query!(
        "with api_tokens as (delete from api_token where account_id = $1 returning id),
              token_history as (update audit_entry set changes = '[]' where subject_id in (table api_tokens)),
              known as (select email from account where id = $1
                        union select tell from address_change where account_id = $1),
              bounces as (update job set last_error = 'Erased'
                          where last_error is not null
                            and (payload ->> 'account' = $1::text
                                 or exists (select from known where strpos(lower(last_error), email) > 0))),
              second_factors as (delete from second_factor where account_id = $1),
              link_tokens as (delete from link_token where account_id = $1),
              addresses as (delete from address_change where account_id = $1),
              keys as (delete from idempotency_key where account_id = $1 and booking_id = any($2)),
              holds as (delete from hold where customer_id = $1),
              parties as (delete from waiting_party where customer_id = $1),
              entries as (update lottery_entry set customer_id = null where customer_id = $1),
              history as (update audit_entry set subject = $3, changes = case when action = any($4) then '[]' else changes end
                          where subject_id = $1)
         update account
         set email = null, name = '', reading = null, phone = null, language = null, search_text = '',
             password_hash = null, confirmed_at = null, disabled_at = now(), session_generation = session_generation + 1
         where id = $1",
        actor.id.0,
        &bookings as _,
        Json(msg!("deleted-account")) as _,
        &[Action::ChangedDetails.name(), Action::ChangedAddress.name()] as &[&str],
    )
    .execute(&mut *tx)
    .await?;
    Job::DisownLinks { owner: actor.id, after: None }.enqueue(&mut tx).await?;
    Ok(tx.commit().await?)
}
