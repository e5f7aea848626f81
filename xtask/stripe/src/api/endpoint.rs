//! The endpoints, and what each does.

use axum::http::Method;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Params, Refusal,
    list::{Entry, page},
    purchase,
};
use crate::account::{Account, Dispute, Refund, RefundOrder};

const REASONS: [&str; 3] = ["duplicate", "fraudulent", "requested_by_customer"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Endpoint {
    CreateSession,
    RetrieveSession,
    ListSessions,
    ExpireSession,
    RetrievePaymentIntent,
    ListPaymentIntents,
    CreateRefund,
    RetrieveRefund,
    ListRefunds,
    RetrieveDispute,
    ListDisputes,
}

impl Endpoint {
    /// With the id in the path, which is empty if there is none.
    pub(super) fn of<'a>(method: &Method, path: &'a str) -> Result<(Self, &'a str), Refusal> {
        let (endpoint, id, prefix) = match (method.as_str(), &path.split('/').skip(2).collect::<Vec<_>>()[..]) {
            ("POST", ["checkout", "sessions"]) => (Self::CreateSession, "", ""),
            ("GET", ["checkout", "sessions"]) => (Self::ListSessions, "", ""),
            ("GET", &["checkout", "sessions", id]) => (Self::RetrieveSession, id, "cs_"),
            ("POST", &["checkout", "sessions", id, "expire"]) => (Self::ExpireSession, id, "cs_"),
            ("GET", ["payment_intents"]) => (Self::ListPaymentIntents, "", ""),
            ("GET", &["payment_intents", id]) => (Self::RetrievePaymentIntent, id, "pi_"),
            ("POST", ["refunds"]) => (Self::CreateRefund, "", ""),
            ("GET", ["refunds"]) => (Self::ListRefunds, "", ""),
            ("GET", &["refunds", id]) => (Self::RetrieveRefund, id, "re_"),
            ("GET", ["disputes"]) => (Self::ListDisputes, "", ""),
            ("GET", &["disputes", id]) => (Self::RetrieveDispute, id, "du_"),
            _ => return Err(Refusal::plainly(format!("Unrecognized request URL ({method}: {path}).")).with_status(404)),
        };
        if id.starts_with(prefix) { Ok((endpoint, id)) } else { Err(Refusal::missing(id)) }
    }

    pub(super) fn changes(self) -> bool {
        matches!(self, Self::CreateSession | Self::ExpireSession | Self::CreateRefund)
    }

    pub(super) fn perform(self, account: &mut Account, id: &str, mut params: Params) -> Result<Value, Refusal> {
        let expandable: &[&str] = match self {
            Self::RetrievePaymentIntent | Self::ListPaymentIntents => &[],
            Self::ListSessions | Self::ListRefunds | Self::ListDisputes => &["data.payment_intent"],
            _ => &["payment_intent"],
        };
        let expands = !params.list("expand", expandable)?.is_empty();
        let mut answer = self.perform_unexpanded(account, id, params)?;
        if expands {
            match answer.get_mut("data").and_then(Value::as_array_mut) {
                Some(objects) => objects.iter_mut().try_for_each(|object| expand(account, object))?,
                None => expand(account, &mut answer)?,
            }
        }
        Ok(answer)
    }

    fn perform_unexpanded(self, account: &mut Account, id: &str, mut params: Params) -> Result<Value, Refusal> {
        match self {
            Self::RetrieveSession | Self::RetrievePaymentIntent | Self::RetrieveRefund | Self::RetrieveDispute => {
                params.finish()?;
                account.object(id)
            }
            Self::CreateSession => {
                let purchase = purchase::read(&mut params)?;
                params.finish()?;
                let id = account.create_session(purchase)?;
                account.object(&id)
            }
            Self::ExpireSession => {
                params.finish()?;
                account.expire_session(id)?;
                account.object(id)
            }
            Self::CreateRefund => create_refund(account, params),
            Self::ListSessions => list_sessions(account, params),
            Self::ListPaymentIntents => list_intents(account, params),
            Self::ListRefunds => list_refunds(account, params),
            Self::ListDisputes => list_disputes(account, params),
        }
    }
}

fn expand(account: &Account, object: &mut Value) -> Result<(), Refusal> {
    if let Some(intent) = object["payment_intent"].as_str() {
        object["payment_intent"] = account.object(intent)?;
    }
    Ok(())
}

fn create_refund(account: &mut Account, mut params: Params) -> Result<Value, Refusal> {
    let intent = params.required("payment_intent", Params::id)?;
    let order = RefundOrder {
        amount: params.number("amount", 1..=99_999_999)?,
        reason: params.one_of("reason", &REASONS)?,
        email: params.text("instructions_email", 800)?,
        metadata: params.metadata("metadata")?,
    };
    params.finish()?;
    if !intent.starts_with("pi_") {
        return Err(Refusal::missing(&intent));
    }
    let id = account.create_refund(&intent, order)?;
    account.object(&id)
}

fn list_sessions(account: &Account, mut params: Params) -> Result<Value, Refusal> {
    let (intent, status) = (params.id("payment_intent")?, params.one_of("status", &["open", "complete", "expired"])?);
    let entries = (account.sessions.iter())
        .filter(|session| intent.is_none() || session.intent_id() == intent.as_deref())
        .filter(|session| status.is_none() || json!(session.status) == json!(status))
        .map(|record| Entry { id: &record.id, created: record.created, record });
    page("/v1/checkout/sessions", params, entries, |session| session.shown(&account.url))
}

fn list_intents(account: &Account, params: Params) -> Result<Value, Refusal> {
    let entries = account.sessions.iter().filter_map(|record| {
        let intent = record.intent.as_ref()?;
        Some(Entry { id: &intent.id, created: intent.created, record })
    });
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|entry| entry.created);
    page("/v1/payment_intents", params, entries.into_iter(), |session| session.intent_shown(&account.url))
}

fn list_refunds(account: &Account, mut params: Params) -> Result<Value, Refusal> {
    let intent = params.id("payment_intent")?;
    let entries = (account.refunds.iter())
        .filter(|refund| intent.as_ref().is_none_or(|intent| *intent == refund.intent))
        .map(|record| Entry { id: &record.id, created: record.created, record });
    page("/v1/refunds", params, entries, Refund::shown)
}

fn list_disputes(account: &Account, mut params: Params) -> Result<Value, Refusal> {
    let intent = params.id("payment_intent")?;
    let entries = (account.disputes.iter())
        .filter(|dispute| intent.as_ref().is_none_or(|intent| *intent == dispute.intent))
        .map(|record| Entry { id: &record.id, created: record.created, record });
    page("/v1/disputes", params, entries, Dispute::shown)
}
