//! What refunds and disputes share when the provider reports them: finding the payment, and waiting until it can be.

use base::{
    Error, Result,
    ids::{BookingId, PaymentId, PerformanceId},
};
use sqlx::{PgConnection, PgPool};

use super::reconcile::Object;
use crate::{
    ledger,
    ledger::Tender,
    orders::{Booking, record},
    programme::performance,
};

/// An online payment, with every booking that has had some of it locked. An exchange can spread it over several.
pub(super) struct Locked {
    pub id: PaymentId,
    pub tender: Tender,
    pub amount: i64,
    /// The one that it was made for.
    pub home: Booking,
    others: Vec<Booking>,
}

/// One booking's part of money that the provider takes back.
pub(super) struct Share<'a> {
    pub booking: &'a Booking,
    pub amount: i64,
    /// How much of that the booking still held.
    pub held: i64,
}

impl Locked {
    pub async fn by_intent(tx: &mut PgConnection, intent: &str) -> Result<Option<Self>> {
        let payment =
            sqlx::query!("select id, booking_id, tender, amount from payment where payment_intent = $1", intent);
        let Some(payment) = payment.fetch_optional(&mut *tx).await? else { return Ok(None) };
        let places = places_of(tx, payment.id).await?;
        let mut performances: Vec<_> = places.iter().map(|&(_, performance)| performance).collect();
        performances.sort();
        for id in performances {
            performance::lock_shared(tx, id).await?;
        }
        let mut others = Vec::new();
        for &(booking, performance) in &places {
            others.push(record::lock_within(tx, performance, booking).await?);
        }
        let home = others.iter().position(|booking| booking.id == payment.booking_id);
        let is_unmoved = places_of(tx, payment.id).await? == places;
        let home = home.filter(|_| is_unmoved).map(|index| others.remove(index));
        let home = home.ok_or_else(|| Error::Unavailable("the payment moved while it was being locked".into()))?;
        Ok(Some(Self { id: payment.id, tender: payment.tender, amount: payment.amount, home, others }))
    }

    pub fn bookings(&self) -> impl Iterator<Item = &Booking> {
        [&self.home].into_iter().chain(&self.others)
    }

    pub fn booking(&self, id: BookingId) -> Result<&Booking> {
        self.bookings().find(|booking| booking.id == id).ok_or_else(BookingId::not_found)
    }

    /// First from those that are owed money, then from any that hold some, and the rest from its own booking.
    pub async fn share_out(&self, tx: &mut PgConnection, mut amount: i64) -> Result<Vec<Share<'_>>> {
        let holdings = ledger::holdings(tx, &Vec::from_iter(self.bookings().map(|booking| booking.id))).await?;
        let mut shares: Vec<_> = self.bookings().map(|booking| Share { booking, amount: 0, held: 0 }).collect();
        for only_surplus in [true, false] {
            for share in &mut shares {
                let holding = holdings.iter().find(|each| (each.booking, each.payment) == (share.booking.id, self.id));
                let most = if only_surplus { share.booking.balance.surplus() } else { i64::MAX };
                let part = (holding.map_or(0, |holding| holding.amount).min(most) - share.held).min(amount);
                (share.amount, share.held, amount) = (share.amount + part, share.held + part, amount - part);
            }
        }
        if let Some(home) = shares.first_mut() {
            home.amount += amount;
        }
        shares.retain(|share| share.amount > 0);
        Ok(shares)
    }
}

async fn places_of(tx: &mut PgConnection, payment: PaymentId) -> Result<Vec<(BookingId, PerformanceId)>> {
    let places = sqlx::query!(
        "select id, performance_id from booking
         where id = any(array(select booking_id from ledger where payment_id = $1)) order by id",
        payment.0,
    );
    Ok(places.map(|row| (row.id, row.performance_id)).fetch_all(tx).await?)
}

pub(super) async fn postpone(tx: &mut PgConnection, object: Object, provider_id: &str, intent: &str) -> Result<()> {
    sqlx::query!(
        "insert into postponed (provider_id, object, payment_intent) values ($1, $2, $3) on conflict do nothing",
        provider_id,
        object as _,
        intent,
    )
    .execute(tx)
    .await?;
    Ok(())
}

pub(super) async fn stop_postponing(tx: &mut PgConnection, provider_id: &str) -> Result<()> {
    sqlx::query!("delete from postponed where provider_id = $1", provider_id).execute(tx).await?;
    Ok(())
}

/// Those whose payment has been recorded by now. Nobody else is given them for a minute.
pub async fn take_postponed(db: &PgPool, most: i64) -> Result<Vec<(Object, String)>> {
    let due = sqlx::query!(
        r#"update postponed set check_at = now() + interval '1 minute'
           where provider_id = any(array(
               select provider_id from postponed join payment using (payment_intent)
               where check_at <= now() limit $1 for update of postponed skip locked))
           returning object as "object: Object", provider_id"#,
        most,
    );
    Ok(due.map(|row| (row.object, row.provider_id)).fetch_all(db).await?)
}
