//! `/v1`: what every call passes through, from the key to the answer.

mod endpoint;
mod idempotency;
mod list;
mod params;
mod purchase;
mod refusal;
mod traffic;

use std::{io, sync::Arc, time::Duration};

use axum::{
    Json, Router,
    body::Body,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{IntoResponse, Response},
    routing::any,
};
pub use endpoint::Endpoint;
use idempotency::Key;
pub use idempotency::Remembered;
use params::Params;
pub use refusal::Refusal;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use traffic::{Request, Traffic};

use crate::{API_VERSION, Fault, Provider, account::Account, provider::lock};

struct Call {
    endpoint: Endpoint,
    /// Of the record in the path, if there is one.
    id: String,
    params: Params,
    key: Option<Key>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Answer {
    status: u16,
    body: Value,
}

pub fn routes() -> Router<Arc<Provider>> {
    Router::new().route("/v1/{*path}", any(receive))
}

async fn receive(
    State(provider): State<Arc<Provider>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    match Call::read(&provider, &method, &uri, &headers, &body) {
        // In a task of its own, since Stripe goes on when the caller hangs up.
        Ok(call) => tokio::spawn(async move { call.serve(&provider).await }).await.unwrap_or_else(|_| broken()),
        Err(refusal) => Answer::from(refusal).into_response(),
    }
}

impl Call {
    fn read(provider: &Provider, method: &Method, uri: &Uri, headers: &HeaderMap, body: &str) -> Result<Self, Refusal> {
        let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
        if header("authorization").and_then(|value| value.strip_prefix("Bearer ")) != Some(provider.secret_key()) {
            return Err(Refusal::plainly("Invalid API Key provided.").with_status(401));
        }
        if header("stripe-version") != Some(API_VERSION) {
            return Err(Refusal::plainly(format!("The stand-in speaks only Stripe-Version {API_VERSION}.")));
        }
        let (endpoint, id) = Endpoint::of(method, uri.path())?;
        let params = Params::parse(&format!("{}&{body}", uri.query().unwrap_or_default()));
        let key = header("idempotency-key").filter(|_| endpoint.changes());
        let key = key.map(|key| Key::new(key, uri.path(), &params)).transpose()?;
        Ok(Self { endpoint, id: id.to_owned(), params, key })
    }

    async fn serve(self, provider: &Provider) -> Response {
        let is_in_rate = lock(&provider.traffic).admit(self.endpoint, provider.options.rate);
        let fault = if is_in_rate { provider.faults.next(self.endpoint) } else { Some(Fault::Fail(429)) };
        let answer = self.answer(provider, fault).await.unwrap_or_else(Answer::from);
        lock(&provider.traffic).record(Request {
            endpoint: self.endpoint,
            params: self.params.nested(),
            idempotency_key: self.key.map(|key| key.name),
            status: answer.status,
        });
        match fault {
            Some(Fault::DropAnswer) => return broken(),
            Some(Fault::HoldAfter) => provider.faults.hold().await,
            _ => {}
        }
        answer.into_response()
    }

    async fn answer(&self, provider: &Provider, fault: Option<Fault>) -> Result<Answer, Refusal> {
        if let Some(Fault::Fail(status)) = fault {
            return Err(Refusal::failure(status));
        }
        let replay = self.key.as_ref().map(|key| key.claim(&mut provider.account())).transpose()?.flatten();
        match fault {
            Some(Fault::Delay(milliseconds)) => tokio::time::sleep(Duration::from_millis(milliseconds)).await,
            Some(Fault::HoldBefore) => provider.faults.hold().await,
            _ => {}
        }
        match replay {
            Some(answer) => Ok(answer),
            None if self.endpoint.changes() => Ok(provider.change(|account| self.perform(account, fault))),
            None => Ok(self.perform(&mut provider.account(), fault)),
        }
    }

    fn perform(&self, account: &mut Account, fault: Option<Fault>) -> Answer {
        let mut perform = || self.endpoint.perform(account, &self.id, self.params.clone());
        let outcome = match fault {
            Some(Fault::FailAndRemember) => Err(Refusal::failure(500)),
            Some(Fault::DoThenFail) => perform().and(Err(Refusal::failure(500))),
            _ => perform(),
        };
        let has_begun = !outcome.as_ref().is_err_and(Refusal::is_of_parameters);
        let answer = outcome.map_or_else(Answer::from, |body| Answer { status: 200, body });
        if let Some(key) = &self.key {
            key.settle(account, has_begun.then(|| answer.clone()));
        }
        answer
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        (status, Json(self.body)).into_response()
    }
}

/// A body that fails makes the server close the connection.
fn broken() -> Response {
    Body::from_stream(futures::stream::iter([Err::<String, _>(io::Error::other("dropped"))])).into_response()
}
