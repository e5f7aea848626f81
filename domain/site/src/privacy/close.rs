//! A customer deletes their account.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::Action,
    messages::Message,
    msg,
};
use sqlx::{PgExecutor, PgPool, types::Json};

use super::erase::erase;

/// What deleting an account would touch.
#[derive(Clone, Copy, Debug)]
pub struct Closing {
    is_staff: bool,
    /// Bookings with tickets for a performance that has not started.
    pub coming: i64,
    pub links: i64,
    is_paying: bool,
    /// Also while a refund is on its way, since it may yet fail.
    is_owed: bool,
}

impl Closing {
    /// Why it cannot be done yet, if it cannot.
    pub fn obstacle(self) -> Option<Message> {
        if self.is_staff {
            Some(msg!("closing-is-staff"))
        } else if self.is_paying {
            Some(msg!("closing-is-paying"))
        } else if self.is_owed {
            Some(msg!("closing-is-owed"))
        } else if self.coming > 0 {
            Some(msg!("closing-has-bookings", count = self.coming))
        } else {
            None
        }
    }
}

pub async fn closing(db: impl PgExecutor<'_>, actor: Actor) -> Result<Closing> {
    Ok(sqlx::query_as!(
        Closing,
        r#"select $2::bool as "is_staff!",
                  count(*) filter (where starts_at > now() and exists (
                      select from ticket where booking_id = booking.id and cancelled_at is null)) as "coming!",
                  (select count(*) from link where owner_id = $1) as "links!",
                  count(*) filter (where booking.status = 'awaiting_payment' or exists (
                      select from checkout where booking_id = booking.id and checkout.status in ('starting', 'open', 'voucher')
                  )) > 0 as "is_paying!",
                  count(*) filter (where paid > charged or exists (
                      select from refund where booking_id = booking.id and refund.status not in ('succeeded', 'failed')
                  )) > 0 as "is_owed!"
           from booking cross join balance(booking.id) join performance on performance.id = performance_id
           where customer_id = $1"#,
        actor.id.0,
        actor.is(Role::Door),
    )
    .fetch_one(db)
    .await?)
}

/// The row stays, nameless, because history refers to it. Links go on working, managed by staff.
pub async fn close_account(db: &PgPool, actor: Actor, password: &str) -> Result<()> {
    accounts::require_password(db, actor, password).await?;
    let mut tx = db.begin().await?;
    // Keeps out a pause, which would lock the same holds and seats in the other order.
    sqlx::query!(
        "select from (select performance_id from hold where customer_id = $1 order by 1) as held,
                     pg_advisory_xact_lock_shared(performance_lock(performance_id))",
        actor.id.0,
    )
    .execute(&mut *tx)
    .await?;
    // Seats before the account, as a booking locks them. Their holds run out, so the waiting list has them first.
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
    // And for a payment or a refund that is being started.
    let bookings =
        sqlx::query_scalar!("select id from booking where customer_id = $1 order by id for no key update", actor.id.0);
    let bookings = bookings.fetch_all(&mut *tx).await?;
    if let Some(obstacle) = closing(&mut *tx, actor).await?.obstacle() {
        return Err(Error::invalid("account", obstacle));
    }

    erase(&mut tx, &bookings).await?;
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
              links as (update link set owner_id = null where owner_id = $1),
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
    Ok(tx.commit().await?)
}
