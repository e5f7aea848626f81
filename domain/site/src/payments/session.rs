//! Fetching a session, and making its checkout agree with it.

use base::{Result, boxed, ids::BookingId, messages::Message, money::Currency, msg};
use ticketing::{
    ledger::concern::{Concern, ConcernKind},
    payments::{
        arrival, checkout,
        checkout::{Checkout, Voucher},
    },
};

use super::{
    Payments,
    listing::Listed,
    stripe::{Intent, Session},
};

impl Listed for Session {
    const PATH: &str = "/v1/checkout/sessions";

    fn id(&self) -> &str {
        &self.id
    }
}

impl Payments {
    /// There is nothing to look at while it is starting.
    pub(crate) async fn look(&self, checkout: &Checkout) -> Result<()> {
        let Some(id) = &checkout.session else { return Ok(()) };
        match self.find::<Session>(id).await? {
            Some(session) => self.follow(checkout, &session).await,
            // It was made with another key, such as the test one before going live.
            None => checkout::closed(&self.db, checkout.id).await.map(drop),
        }
    }

    /// For a session that may be anyone's. Returns it, if this account has it.
    pub(super) async fn look_at_session(&self, id: &str) -> Result<Option<Session>> {
        let Some(session) = self.find::<Session>(id).await? else { return Ok(None) };
        match checkout::of_session(&self.db, id, session.checkout()).await? {
            Some(checkout) => self.follow(&checkout, &session).await?,
            None if session.is_paid() => self.raise_stray(&session, None, msg!("stray-has-no-order")).await?,
            None => {}
        }
        Ok(Some(session))
    }

    #[boxed]
    pub(super) async fn follow(&self, checkout: &Checkout, session: &Session) -> Result<()> {
        match (session.status.as_deref(), &session.payment_intent) {
            _ if session.is_paid() => self.receive(checkout, session).await,
            (Some("expired"), _) => checkout::closed(&self.db, checkout.id).await.map(drop),
            (Some("complete"), Some(intent)) => self.follow_intent(checkout, session, intent).await,
            _ => Ok(()),
        }
    }

    /// A complete session that is unpaid stays so whether its voucher is good or not. Only the intent tells.
    async fn follow_intent(&self, checkout: &Checkout, session: &Session, id: &str) -> Result<()> {
        let intent: Intent = self.stripe.get(&format!("/v1/payment_intents/{id}"), &()).await?;
        match (intent.status.as_str(), intent.voucher()) {
            ("succeeded", _) => self.receive(checkout, session).await,
            ("canceled" | "requires_payment_method", _) => checkout::closed(&self.db, checkout.id).await.map(drop),
            ("requires_action", Some(issued)) => {
                let url = issued.hosted_voucher_url.as_deref();
                let voucher = Voucher { intent: id, url, ends_at: issued.expires_at };
                checkout::voucher_issued(&self.db, checkout, voucher).await
            }
            _ => Ok(()),
        }
    }

    async fn receive(&self, checkout: &Checkout, session: &Session) -> Result<()> {
        let is_for_it = session.client_reference_id == Some(checkout.booking.to_string())
            && session.checkout() == Some(checkout.id);
        let fault = match &session.payment_intent {
            _ if session.livemode != self.stripe.is_live() => msg!("stray-is-of-other-mode"),
            _ if session.amount() != Some(checkout.amount) => msg!("stray-has-other-amount", asked = checkout.amount),
            Some(intent) if is_for_it => {
                if arrival::receive(&self.db, checkout, &session.id, intent).await? {
                    // Without kv, the apps read for themselves.
                    let _ = self.changes.anything_changed().await;
                }
                return Ok(());
            }
            _ => msg!("stray-names-other-order"),
        };
        self.raise_stray(session, Some(checkout.booking), fault).await?;
        checkout::closed(&self.db, checkout.id).await.map(drop)
    }

    /// It is never refunded unasked: on a shared account, it may be another shop's.
    pub(super) async fn raise_stray(&self, session: &Session, booking: Option<BookingId>, why: Message) -> Result<()> {
        let amount = match session.amount() {
            Some(amount) => amount,
            // ISO's code for no currency.
            None => Currency::parse("XXX")?.amount(session.amount_total.unwrap_or(0)),
        };
        // The daily comparison knows money by its intent, and must not report it again.
        let subject = session.payment_intent.as_ref().unwrap_or(&session.id);
        let concern = Concern { kind: ConcernKind::StrayMoney, subject, booking, amount, detail: Some(why) };
        concern.raise(&mut *self.db.acquire().await?).await.map(drop)
    }
}
