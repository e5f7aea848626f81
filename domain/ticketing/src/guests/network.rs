//! A guest costs nothing to become, so all those of one network share a limit on the seats that they keep unproved.

use base::{Result, actor::Actor, error::Refusal, msg, secret};
use sqlx::PgConnection;

use crate::{orders::MAX_SEATS_PER_BOOKING, programme::Performance};

/// So that a family can book in the smallest hall.
const FEWEST_SEATS: usize = 10;

/// Where a guest's request comes from.
#[derive(Clone, Debug)]
pub struct Network {
    pub name: String,
    /// Multiplies its limit, as it does the site's rate limits.
    pub scale: f64,
}

impl Network {
    /// Makes the guest at their first request. It comes first in a transaction, and keeps them from being pruned.
    pub(super) async fn enter(&self, tx: &mut PgConnection, guest: Actor) -> Result<()> {
        sqlx::query!(
            "insert into account (id, name, role) values ($1, '', 'guest')
             on conflict (id) do update set name = '' where false",
            guest.id.0,
        )
        .execute(&mut *tx)
        .await?;
        sqlx::query!(
            "insert into recent_guest (id, network) values ($1, $2) on conflict (id) do update set seen_at = now()",
            guest.id.0,
            secret::hash(&self.name),
        )
        .execute(tx)
        .await?;
        Ok(())
    }

    /// Refuses if the guest's network now keeps more than a quarter of the house. It comes after the seats are taken,
    /// so its lock is held only until the commit.
    pub(super) async fn require_within_share(
        &self,
        tx: &mut PgConnection,
        guest: Actor,
        performance: &Performance,
    ) -> Result<()> {
        let house = performance.layout_within(tx).await?.ids().len();
        let most = ((house / 4).clamp(FEWEST_SEATS, MAX_SEATS_PER_BOOKING) as f64 * self.scale).ceil() as i64;
        sqlx::query!(
            "select from recent_guest, pg_advisory_xact_lock(customer_lock($1, md5(network)::uuid)) where id = $2",
            performance.id.0,
            guest.id.0,
        )
        .execute(&mut *tx)
        .await?;
        let kept = sqlx::query_scalar!(
            r#"with neighbour as (
                   select id from recent_guest where network = (select network from recent_guest where id = $2))
               select (select count(*) from stock
                       where performance_id = $1 and held_by in (table neighbour) and held_until > now())
                    + (select count(*) from booking join ticket on booking_id = booking.id
                       where booking.performance_id = $1 and guest_id in (table neighbour)
                         and is_unproved and status = 'awaiting_payment' and cancelled_at is null) as "kept!""#,
            performance.id.0,
            guest.id.0,
        );
        if kept.fetch_one(tx).await? > most {
            return Err(Refusal::LimitExceeded.because(msg!("guests-keep-too-many-seats", most)));
        }
        Ok(())
    }
}
