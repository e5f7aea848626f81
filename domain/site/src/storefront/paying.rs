//! A customer pays for a booking, comes back from paying, or gives up.

use base::{
    Error, Result,
    actor::Actor,
    boxed,
    error::Refusal,
    flags::Flag,
    ids::{AccountId, BookingId},
    limits::Rate,
    msg,
};
use ticketing::{
    orders,
    orders::{Booking, record},
    payments::{
        checkout,
        checkout::{Checkout, Next, Status},
    },
    pricing::Method,
};

use super::Storefront;

// Each of these can be a call to the provider, whose rate all customers share.
const PAYING: Rate = Rate { name: "pay", burst: 20.0, per_second: 0.2 };
const LOOKING: Rate = Rate { name: "look-at-payment", burst: 10.0, per_second: 0.5 };

/// A checkout can move on while it is being closed: from starting to open, and from there to a voucher.
const ROUNDS: usize = 4;

impl Storefront {
    pub fn has_provider(&self) -> bool {
        self.payments.is_some()
    }

    pub fn refuses_cards_to(&self, customer: AccountId) -> bool {
        !self.flags.is_on(Flag::CardPayments, || customer.to_string())
    }

    /// Resumes or starts a checkout for what is due. [`Method::Door`] gives up paying online.
    #[boxed]
    pub async fn pay(&self, customer: Actor, id: BookingId, method: Method) -> Result<Booking> {
        self.limiter.take(PAYING, &customer.id.to_string()).await?;
        // An order or a win that awaits payment would lose its seats, so it can still be paid.
        if method == Method::Card
            && self.refuses_cards_to(customer.id)
            && orders::get(&self.db, customer, id).await?.status != orders::Status::AwaitingPayment
        {
            return Err(Flag::CardPayments.refusal());
        }
        Box::pin(self.arrange(customer, id, method)).await?;
        orders::get(&self.db, customer, id).await
    }

    async fn arrange(&self, customer: Actor, id: BookingId, method: Method) -> Result<()> {
        for _ in 0..ROUNDS {
            let (booking, next) = checkout::choose(&self.db, customer, id, method, self.has_provider()).await?;
            match (next, &self.payments) {
                (Next::Close(old), _) if method.is_online() => self.close(&old).await?,
                (Next::Close(old), _) => match self.close(&old).await {
                    Ok(()) | Err(Error::Unavailable(_)) => checkout::give_up(&self.db, old.id).await?,
                    Err(error) => return Err(error),
                },
                (Next::Use(chosen), Some(payments)) => {
                    if chosen.status == Status::Starting {
                        payments.open(&chosen, &booking).await?;
                    } else if let Err(error) = payments.look(&chosen).await {
                        tracing::warn!(checkout = %chosen.id, ?error, "a checkout is resumed without a look at it");
                    }
                    if checkout::live(&self.db, id).await?.is_some_and(|live| live.id == chosen.id) {
                        return Ok(());
                    }
                }
                _ => return Ok(()),
            }
        }
        Err(still_pending())
    }

    /// For a browser that is back from the payment page. If the provider cannot be asked now, the worker does it.
    pub async fn look_at_payment(&self, customer: Actor, id: BookingId) -> Result<Booking> {
        orders::get(&self.db, customer, id).await?;
        if let Some(payments) = &self.payments
            && let Some(live) = checkout::live(&self.db, id).await?
            && self.limiter.take(LOOKING, &customer.id.to_string()).await.is_ok()
            && let Err(error) = Box::pin(payments.look(&live)).await
        {
            tracing::warn!(checkout = %live.id, ?error, "a checkout will be looked at again");
        }
        orders::get(&self.db, customer, id).await
    }

    /// Closes a booking's live checkout, or records its money if that has come. A voucher cannot be closed, and is
    /// a refusal. The caller has checked the right.
    #[boxed]
    pub async fn stop_paying(&self, id: BookingId) -> Result<()> {
        for _ in 0..ROUNDS {
            let Some(live) = checkout::live(&self.db, id).await? else { return Ok(()) };
            let booking = record::load(&mut *self.db.acquire().await?, id).await?;
            if let Some(until) = live.voucher_until(&booking) {
                return Err(Refusal::PaymentPending.because(msg!("voucher-cannot-be-withdrawn", until)));
            }
            self.close(&live).await?;
        }
        Err(still_pending())
    }

    async fn close(&self, live: &Checkout) -> Result<()> {
        match &self.payments {
            Some(payments) => Box::pin(payments.close(live)).await,
            None => checkout::abandon(&self.db, live.id).await.map(drop),
        }
    }
}

fn still_pending() -> Error {
    Refusal::PaymentPending.because(msg!("payment-is-under-way"))
}
