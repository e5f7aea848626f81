//! The mail that each job stands for, written from the current state when it is sent.

mod account_mail;
mod booking_mail;
mod letter;
mod offer_mail;
mod performance_mail;

pub use letter::Letter;
use sqlx::PgPool;
use url::Url;

use crate::{Result, outbox::Job, site};

/// None if there is nobody to write to, or nothing left to say. Links start at `public_url`.
pub async fn compose(db: &PgPool, public_url: &Url, job: &Job) -> Result<Option<Letter>> {
    let mut db = db.acquire().await?;
    let stationery = letter::Stationery { site: site::load(&mut *db).await?, public_url: public_url.clone() };
    match job {
        Job::ScreenLinks { .. } | Job::SweepDeniedHosts { .. } => Ok(None),
        Job::ConfirmAddress { account, .. } => account_mail::confirm_address(&mut db, stationery, *account).await,
        Job::ResetPassword { account, .. } => account_mail::reset_password(&mut db, stationery, *account).await,
        Job::InviteStaff { account, .. } => account_mail::invitation(&mut db, stationery, *account).await,
        Job::TimeChanged { bookings, was, .. } => {
            performance_mail::time_changed(&mut db, stationery, bookings, *was).await
        }
        Job::PerformanceCancelled { bookings } => performance_mail::cancelled(&mut db, stationery, bookings).await,
        Job::SeatsOffered { party } => offer_mail::offered(&mut db, stationery, *party).await,
        Job::BookingMoved { booking, .. } => booking_mail::moved(&mut db, stationery, *booking).await,
        Job::BookingConfirmed { booking } | Job::BookingResent { booking, .. } => {
            booking_mail::confirmed(&mut db, stationery, *booking).await
        }
        Job::TicketsCancelled { booking, tickets } => {
            booking_mail::cancelled(&mut db, stationery, *booking, tickets).await
        }
    }
}
