//! Opening and closing a checkout's session.

use base::{Error, Result, messages::Language, msg};
use chrono::TimeDelta;
use futures::future::join_all;
use serde::de::IgnoredAny;
use ticketing::{
    orders::{Booking, record},
    payments::{
        checkout,
        checkout::{Checkout, Status, TIME_TO_START},
    },
    pricing::{KONBINI_DAYS, Method},
};
use uuid::Uuid;

use super::{
    Payments,
    listing::Listed,
    stripe::{Failure, List, Session, amount},
};

const SESSIONS: &str = Session::PATH;
const AT_ONCE: i64 = 16;

impl Payments {
    /// Gets a starting checkout its session, which an earlier try may have made. If it never can, it is closed.
    pub(crate) async fn open(&self, checkout: &Checkout, booking: &Booking) -> Result<()> {
        let refused = || Error::invalid("payment_method", msg!("provider-refused-payment"));
        let Some(form) = self.session_form(checkout, booking) else {
            checkout::abandon(&self.db, checkout.id).await?;
            return Err(refused());
        };
        let failure = match self.stripe.post(SESSIONS, &checkout.id.to_string(), &form).await {
            Ok(session) => return self.take_up(checkout, &session).await,
            Err(failure) => failure,
        };
        if let Failure::Refused { code, message } = &failure {
            checkout::abandon(&self.db, checkout.id).await?;
            if booking.performance.as_of > checkout.created_at + TIME_TO_START {
                return Ok(());
            }
            tracing::warn!(checkout = %checkout.id, code, reason = message, "Stripe refused to make a session");
            return Err(refused());
        }
        if failure.spoils_the_key() {
            if let Some(session) = self.find_session(checkout).await? {
                return self.take_up(checkout, &session).await;
            }
            checkout::abandon(&self.db, checkout.id).await?;
        }
        Err(failure.into())
    }

    async fn take_up(&self, checkout: &Checkout, session: &Session) -> Result<()> {
        match &session.url {
            Some(url) => checkout::opened(&self.db, checkout.id, &session.id, url).await,
            None => self.follow(checkout, session).await,
        }
    }

    /// Among those that were made in its first minutes.
    async fn find_session(&self, checkout: &Checkout) -> Result<Option<Session>> {
        let query = [
            ("created[gte]", (checkout.created_at - TimeDelta::minutes(1)).timestamp()),
            ("created[lte]", (checkout.created_at + TIME_TO_START).timestamp()),
            ("limit", 100),
        ];
        let List::<Session> { data } = self.stripe.get(SESSIONS, &query).await?;
        Ok(data.into_iter().find(|session| session.checkout() == Some(checkout.id)))
    }

    /// It reads no clock, so that a retry sends the same. None if Stripe cannot take the currency.
    fn session_form(&self, checkout: &Checkout, booking: &Booking) -> Option<Vec<(&'static str, String)>> {
        let (site, id) = (&self.public_url, booking.id);
        let language = booking.language.unwrap_or_else(Language::english);
        let name =
            language.format(&msg!("payment-item", performance = booking.performance, reference = booking.reference));
        let locale = booking.language.map(Language::code).filter(|code| matches!(*code, "ja" | "en"));
        let mut form = vec![
            ("mode", "payment".to_owned()),
            ("line_items[0][quantity]", "1".to_owned()),
            ("line_items[0][price_data][currency]", checkout.amount.currency.code().to_lowercase()),
            ("line_items[0][price_data][unit_amount]", amount::to_stripe(checkout.amount)?.to_string()),
            ("line_items[0][price_data][product_data][name]", name.chars().take(250).collect()),
            ("adaptive_pricing[enabled]", "false".to_owned()),
            ("client_reference_id", booking.id.to_string()),
            ("metadata[booking]", booking.id.to_string()),
            ("metadata[checkout]", checkout.id.to_string()),
            ("payment_intent_data[metadata][booking]", booking.id.to_string()),
            ("payment_intent_data[metadata][checkout]", checkout.id.to_string()),
            ("payment_intent_data[description]", booking.reference.clone()),
            ("locale", locale.unwrap_or("auto").to_owned()),
            ("expires_at", checkout.page_closes_at().timestamp().to_string()),
            ("success_url", format!("{site}pay/{id}/return")),
            ("cancel_url", format!("{site}bookings/{id}")),
        ];
        let email = booking.email.as_ref().map(|email| email.as_str()).filter(|email| email.is_ascii());
        form.extend(email.map(|email| ("customer_email", email.to_owned())));
        if checkout.method == Method::Konbini {
            form.push(("allowed_payment_method_types[0]", "konbini".to_owned()));
            form.push(("payment_method_options[konbini][expires_after_days]", KONBINI_DAYS.to_string()));
        } else {
            // Stripe shows those of them that the account has. Wallets count as cards.
            form.push(("allowed_payment_method_types[0]", "card".to_owned()));
            form.push(("allowed_payment_method_types[1]", "paypay".to_owned()));
        }
        Some(form)
    }

    /// Asks Stripe to end it, and records what has become of it: the buyer may have been quicker. A voucher
    /// cannot be ended, since Stripe does not let a session's intent be cancelled.
    pub(crate) async fn close(&self, checkout: &Checkout) -> Result<()> {
        let Some(session) = &checkout.session else {
            // Nobody can reach its session, so this is only tidying up, and may fail.
            if checkout::abandon(&self.db, checkout.id).await?
                && let Ok(Some(session)) = self.find_session(checkout).await
            {
                let _ = self.expire(&session.id).await;
            }
            return Ok(());
        };
        let ended = if checkout.status == Status::Voucher { Ok(()) } else { self.expire(session).await };
        self.look(checkout).await?;
        if checkout::live(&self.db, checkout.booking).await?.is_some_and(|live| live.id == checkout.id) {
            ended
        } else {
            Ok(())
        }
    }

    /// Ending twice is harmless, so each try has a key of its own, and none replays a failure.
    async fn expire(&self, session: &str) -> Result<()> {
        let path = format!("{SESSIONS}/{session}/expire");
        match self.stripe.post::<IgnoredAny>(&path, &Uuid::new_v4().to_string(), &()).await {
            Ok(_) | Err(Failure::Refused { .. }) => Ok(()),
            Err(failure) => Err(failure.into()),
        }
    }

    /// Asks about the live checkouts whose time has come, and closes those that are no longer wanted.
    /// False if there were none.
    pub async fn tend_checkouts(&self) -> Result<bool> {
        let due = checkout::lease(&self.db, AT_ONCE).await?;
        for (checkout, outcome) in due.iter().zip(join_all(due.iter().map(|each| self.tend(each))).await) {
            if let Err(error) = outcome {
                tracing::warn!(checkout = %checkout.id, ?error, "a checkout will be looked at again");
            }
        }
        Ok(!due.is_empty())
    }

    async fn tend(&self, checkout: &Checkout) -> Result<()> {
        let booking = record::load(&mut *self.db.acquire().await?, checkout.booking).await?;
        match checkout.status {
            _ if !checkout.is_wanted_by(&booking) => self.close(checkout).await,
            Status::Starting => self.open(checkout, &booking).await,
            _ => self.look(checkout).await,
        }
    }
}
