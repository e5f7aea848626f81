//! An account that confirms its address takes over what was booked under it without one.

use base::{Result, ids::AccountId};
use sqlx::PgConnection;

use crate::Email;

/// Those that were proved or paid for, so whose tickets went to that address. Their consent to news comes along, and
/// the records that they leave empty expire.
pub(super) async fn bring(tx: &mut PgConnection, account: AccountId, email: &Email) -> Result<()> {
    sqlx::query!(
        "with theirs as (
             select id, record_id from booking
             where guest_id is not null and mailbox(email) = mailbox($2) and email = $2 and customer_id = guest_id
               and (not is_unproved or status = 'confirmed')
             order by id for no key update),
         proofs as (delete from address_proof where booking_id in (select id from theirs) returning wants_news),
         ticked as (insert into consent (customer_id, email, is_given, source)
                    select $1, $2, true, 'checkout' from proofs
                    where wants_news and not exists (select from consent where customer_id = $1 or email = $2)
                    limit 1),
         consents as (update consent set customer_id = $1
                      where customer_id in (select record_id from theirs) and email = $2)
         update booking set customer_id = $1, record_id = null, is_unproved = false
         where id in (select id from theirs)",
        account.0,
        email.as_str(),
    )
    .execute(tx)
    .await?;
    Ok(())
}
