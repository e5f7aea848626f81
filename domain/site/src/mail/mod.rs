//! The mail that each job stands for, written from the current state when it is sent, in its reader's language.

mod account_mail;
mod booking_mail;
mod code_mail;
mod group_mail;
mod guest_mail;
mod handover_mail;
mod heading;
mod letter;
mod lottery_mail;
mod message_mail;
mod money_mail;
mod offer_mail;
mod performance_mail;
mod plan_mail;
mod reader;
mod reminder_mail;
mod rescheduling_mail;

use accounts::{unconfirmed, unconfirmed::Mail};
use base::{Result, boxed, ids::AccountId, outbox::Job, site_settings};
pub use guest_mail::invitation_proof;
pub use letter::Letter;
use letter::Stationery;
pub use message_mail::{MessageProof, message_proofs};
pub use rescheduling_mail::rescheduling_proofs;
use sqlx::{PgConnection, PgPool};
use url::Url;

/// None if there is nobody to write to, or nothing left to say. Links start at `public_url`.
#[boxed]
pub async fn compose(db: &PgPool, public_url: &Url, job: &Job) -> Result<Option<Letter>> {
    let mut db = db.acquire().await?;
    let stationery = Stationery { site: site_settings::load(&mut *db).await?, public_url: public_url.clone() };
    let Some(letter) = write(&mut db, stationery, job).await? else { return Ok(None) };
    // Only an unconfirmed address is rationed, and finding whose ration takes two more queries.
    if letter.reader().is_confirmed {
        return Ok(Some(letter));
    }
    let may_send = match cause(&mut db, job).await? {
        Some((mail, customer)) => unconfirmed::may_send(&mut db, job, mail, customer, &letter.reader().email).await?,
        None => true,
    };
    Ok(may_send.then_some(letter))
}

/// The customer whose own doing this letter is, if it is one's.
async fn cause(db: &mut PgConnection, job: &Job) -> Result<Option<(Mail, AccountId)>> {
    Ok(match job {
        Job::ConfirmAddress { account, .. } => Some((Mail::Welcome, *account)),
        Job::BookingConfirmed { booking }
        | Job::TicketsCancelled { booking, by_staff: false, .. }
        | Job::Reminder { booking, .. }
        | Job::VoucherIssued { booking, .. }
        | Job::PaymentReminder { booking, .. }
        | Job::BookingExpired { booking } => {
            // Whoever has paid always gets their tickets, and news of their money.
            if reader::was_paid_for(db, *booking).await? {
                return Ok(None);
            }
            let customer = sqlx::query_scalar!("select customer_id from booking where id = $1", booking.0);
            let is_unpaid = matches!(job, Job::PaymentReminder { .. } | Job::BookingExpired { .. });
            customer
                .fetch_one(db)
                .await?
                .map(|customer| (if is_unpaid { Mail::Unpaid } else { Mail::Booking }, customer))
        }
        Job::SeatsOffered { party } => {
            let customer = sqlx::query_scalar!("select customer_id from waiting_party where id = $1", party);
            customer.fetch_optional(db).await?.map(|customer| (Mail::Offer, AccountId(customer)))
        }
        _ => None,
    })
}

async fn write(db: &mut PgConnection, stationery: Stationery, job: &Job) -> Result<Option<Letter>> {
    match job {
        Job::VoucherIssued { booking, checkout } => money_mail::voucher(db, stationery, *booking, *checkout).await,
        Job::PaymentReminder { booking, pay_by } => money_mail::reminder(db, stationery, *booking, *pay_by).await,
        Job::LateMoney { booking, payment } => money_mail::late_money(db, stationery, *booking, *payment).await,
        Job::BookingExpired { booking } => money_mail::expired(db, stationery, *booking).await,
        Job::Refunded { booking, refunds } => money_mail::refunded(db, stationery, *booking, refunds).await,
        Job::GuestCode { booking, .. } => code_mail::asked(db, stationery, *booking).await,
        Job::ScreenLinks { .. }
        | Job::SweepDeniedHosts { .. }
        | Job::PurgeLinks { .. }
        | Job::ReprieveLinks { .. }
        | Job::DisableLinks { .. }
        | Job::DisownLinks { .. } => Ok(None),
        Job::ConfirmAddress { account, request } => {
            account_mail::confirm_address(db, stationery, *account, *request).await
        }
        Job::ResetPassword { account, request } => {
            account_mail::reset_password(db, stationery, *account, *request).await
        }
        Job::Reminder { booking, starts_at } => reminder_mail::coming(db, stationery, *booking, *starts_at).await,
        Job::AddressChanged { change } => account_mail::address_changed(db, stationery, *change).await,
        Job::InviteStaff { account, .. } => account_mail::invitation(db, stationery, *account).await,
        Job::TimeChanged { bookings, was, .. } => performance_mail::time_changed(db, stationery, bookings, *was).await,
        Job::PerformanceCancelled { bookings } => performance_mail::cancelled(db, stationery, bookings).await,
        Job::Message { announcement, bookings } => message_mail::sent(db, stationery, *announcement, bookings).await,
        Job::Rescheduled { bookings, change, .. } => {
            rescheduling_mail::changed(db, stationery, bookings, *change).await
        }
        Job::HandedOn { handover, .. } => handover_mail::handed_on(db, stationery, *handover).await,
        Job::GroupReserved { booking } => group_mail::reserved(db, stationery, *booking).await,
        Job::GroupChanged { booking, .. } => group_mail::changed(db, stationery, *booking).await,
        Job::GuestInvited { invitation, .. } => guest_mail::invited(db, stationery, *invitation).await,
        Job::LotteryEntered { lottery, number } => lottery_mail::entered(db, stationery, *lottery, *number).await,
        Job::LotteryWon { lottery, number } => Box::pin(lottery_mail::won(db, stationery, *lottery, *number)).await,
        Job::LotteryLost { lottery, number } => lottery_mail::lost(db, stationery, *lottery, *number).await,
        Job::SeatsOffered { party } => offer_mail::offered(db, stationery, *party).await,
        Job::WaitingEnded { party, .. } => offer_mail::ended(db, stationery, *party).await,
        Job::SeatsChanged { bookings, marks_were, holder, removed, .. } => {
            plan_mail::changed(db, stationery, bookings, marks_were, *holder, removed).await
        }
        Job::BookingMoved { booking, .. } => booking_mail::moved(db, stationery, *booking).await,
        Job::BookingConfirmed { booking } | Job::BookingResent { booking, .. } => {
            booking_mail::confirmed(db, stationery, *booking).await
        }
        Job::TicketsCancelled { booking, tickets, .. } => {
            booking_mail::cancelled(db, stationery, *booking, tickets).await
        }
    }
}
