//! A buyer chooses the friend's address, so handing on must not become a way to mail strangers.

use base::{Error, Result, error::Refusal, ids::TicketId, msg};
use sqlx::PgConnection;

use crate::orders::Booking;

const MOST_PER_TICKET: i64 = 10;
/// Each in 24 hours.
const MOST_MAILS_FROM_A_BUYER: i64 = 20;
const MOST_MAILS_TO_AN_ADDRESS: i64 = 10;

/// The booking is locked.
pub(super) async fn check(tx: &mut PgConnection, booking: &Booking, id: TicketId, to: Option<&str>) -> Result<()> {
    let so_far = sqlx::query!(
        r#"select (select count(*) from handover where ticket_id = $1) as "of_ticket!",
                  (select count(*) from booking join handover on booking_id = booking.id
                   where (booking.id = $2 or customer_id = $3) and handover.email is not null
                     and handover.created_at > now() - interval '24 hours') as "from_buyer!",
                  (select count(*) from handover
                   where email = $4 and created_at > now() - interval '24 hours') as "to_address!",
                  exists (select from account where id = $3 and role <> 'guest' and confirmed_at is null) as "is_unconfirmed!""#,
        id.0,
        booking.id.0,
        booking.customer.map(|customer| customer.0),
        to,
    );
    let so_far = so_far.fetch_one(tx).await?;
    if so_far.of_ticket >= MOST_PER_TICKET {
        return Err(Refusal::LimitExceeded.because(msg!("hand-on-too-often", most = MOST_PER_TICKET)));
    }
    let refusal = if to.is_none() {
        return Ok(());
    } else if (so_far.is_unconfirmed || booking.is_unproved) && booking.balance.paid <= 0 {
        msg!("hand-on-mail-unconfirmed")
    } else if so_far.from_buyer >= MOST_MAILS_FROM_A_BUYER || so_far.to_address >= MOST_MAILS_TO_AN_ADDRESS {
        msg!("hand-on-too-many-mails", from = MOST_MAILS_FROM_A_BUYER, to = MOST_MAILS_TO_AN_ADDRESS)
    } else {
        return Ok(());
    };
    Err(Error::invalid("email", refusal))
}
