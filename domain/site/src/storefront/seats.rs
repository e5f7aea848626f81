//! Holding, booking, cancelling and waiting for seats.

use base::{
    Error, Result,
    actor::Actor,
    boxed,
    creation::Created,
    error::Refusal,
    idempotency_key::IdempotencyKey,
    ids::{BookingId, PerformanceId},
    limits::Rate,
    msg,
};
use sqlx::PgConnection;
use ticketing::{
    guests,
    halls::Party,
    orders,
    orders::{Booking, Cancelled, Order, Placed, Receipt, Wanted, Which, batch, batch::Outcome, confirm},
    rescheduling, shop, waiting_list,
};

use super::{Storefront, batcher::Question, guests as by_network};

const BOOKING: Rate = Rate { name: "book", burst: 10.0, per_second: 1.0 };
/// People change their minds more often than they confirm.
const HOLDING: Rate = Rate { name: "hold", burst: 20.0, per_second: 1.0 };

impl Question for Placed {
    type Answer = Result<Booking>;

    const IS_WORTH_WAITING_FOR: bool = true;

    async fn answer_all(
        connection: &mut PgConnection,
        orders: &[Self],
        before_long_wait: impl FnMut() + Send,
    ) -> Result<Vec<Outcome>> {
        Ok(batch::book_all(connection, orders, before_long_wait).await)
    }
}

impl Storefront {
    /// A guest says who they are in `details`.
    pub async fn book(&self, buyer: Actor, details: Option<guests::Details<'_>>, order: &Order) -> Result<Receipt> {
        let outcome = self.try_to_book(buyer, details, order).await;
        let name = match &outcome {
            Ok(Receipt { replayed: false, .. }) => "booked",
            Ok(Receipt { replayed: true, .. }) => "replayed",
            Err(error) => error.code(),
        };
        metrics::counter!("zaseki_app_bookings_total", "outcome" => name).increment(1);
        outcome
    }

    async fn try_to_book(&self, customer: Actor, guest: Option<guests::Details<'_>>, order: &Order) -> Result<Receipt> {
        self.limiter.take(BOOKING, &customer.id.to_string()).await?;
        let book = async |shopper| {
            if let Some(details) = guest {
                let from = self.guest_network(by_network::MAILING).await?;
                return Box::pin(guests::book(&self.db, shopper, &from, order, details)).await;
            }
            let placed = Placed::by_customer(shopper, order.clone())?;
            match self.orders.ask(placed.clone()).await {
                Some(outcome) => Ok(Receipt { booking: outcome?, replayed: false }),
                None => Box::pin(confirm::alone(&self.db, &placed)).await,
            }
        };
        let receipt =
            self.trying_code(customer, &order.choices, self.as_shopper(customer, order.performance, book)).await?;
        // A replay of a booking this new may be the first answer: its own was lost after the commit.
        if receipt.booking.performance.as_of - receipt.booking.created_at.utc() < chrono::TimeDelta::seconds(10)
            || !receipt.replayed
        {
            self.changes.seats_changed(order.performance);
            // Without kv, the turn ends with its time.
            let _ = self.rooms.leave(&receipt.booking.performance, customer.id).await;
        }
        Ok(receipt)
    }

    /// `presale` is a code that the customer is known to have, so it counts as no guess. Empty for none.
    #[boxed]
    pub async fn hold(&self, customer: Actor, id: PerformanceId, wanted: &Wanted, presale: &str) -> Result<()> {
        self.limiter.take(HOLDING, &customer.id.to_string()).await?;
        if customer.is_guest() {
            let from = self.guest_network(by_network::HOLDING).await?;
            Box::pin(guests::hold(&self.db, customer.into(), &from, id, wanted, presale)).await?;
        } else {
            let hold = |shopper| shop::hold_by_code(&self.db, shopper, id, wanted, presale);
            self.queueing_if_sold_out(customer, id, hold).await?;
        }
        self.changes.seats_changed(id);
        Ok(())
    }

    /// False if the customer held nothing.
    pub async fn release(&self, customer: Actor, id: PerformanceId) -> Result<bool> {
        let has_released = shop::release(&self.db, customer, id).await?;
        self.changes.seats_changed(id);
        Ok(has_released)
    }

    #[boxed]
    pub async fn cancel(&self, customer: Actor, id: BookingId, which: Which) -> Result<Cancelled> {
        let cancelled = match shop::cancel(&self.db, customer, id, which).await {
            Err(Error::Refused(Refusal::PaymentPending, _)) => {
                self.stop_paying(id).await?;
                // They asked to cancel what was unpaid, and have not been told that it would cost them anything.
                let booking = orders::get(&self.db, customer, id).await?;
                let by_terms = rescheduling::of_booking(&self.db, id).await?.is_none_or(|change| !change.is_open);
                if booking.cancelling(&booking.live_among(which)?, by_terms).kept.minor > 0 {
                    return Err(Error::Stale(msg!("paid-before-cancelling")));
                }
                shop::cancel(&self.db, customer, id, which).await?
            }
            outcome => outcome?,
        };
        self.changes.seats_changed(cancelled.booking.performance.id);
        Ok(cancelled)
    }

    /// It uses up a turn, as a booking does.
    pub async fn join_waiting_list(
        &self,
        customer: Actor,
        key: Option<&IdempotencyKey>,
        id: PerformanceId,
        party: &Party,
    ) -> Result<Created<waiting_list::Joined>> {
        self.limiter.take(HOLDING, &customer.id.to_string()).await?;
        let join = |shopper| waiting_list::join_once(&self.db, shopper, key, id, party);
        let joined = self.queueing_if_sold_out(customer, id, join).await?;
        let _ = self.leave_waiting_room(customer, id).await;
        Ok(joined)
    }

    /// Returns how the party stood, if there was one.
    pub async fn leave_waiting_list(&self, customer: Actor, id: PerformanceId) -> Result<Option<waiting_list::State>> {
        let was = waiting_list::leave(&self.db, customer, id).await?;
        self.changes.seats_changed(id);
        Ok(was)
    }
}
