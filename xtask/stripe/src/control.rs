//! `POST /control/{action}`: the stand-in's methods, for a test in another process.

use std::sync::Arc;

use anyhow::Result;
use axum::{
    Json, Router,
    extract::{Path, State},
    http::StatusCode,
    routing::post,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Delivery, Endpoint, Fault, Provider, RefundStatus, Verdict, Webhooks};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Action {
    Pay { payment: String },
    Decline { payment: String },
    PayAtStore { payment: String },
    Lapse { payment: String },
    Tamper { payment: String, changes: Value },
    RefundInDashboard { payment: String, amount: i64 },
    StartRefundsAs { status: RefundStatus },
    SetRefund { id: String, status: RefundStatus },
    Dispute { payment: String },
    CloseDispute { id: String, verdict: Verdict },
    AppealDispute { id: String },
    Fault { endpoint: Endpoint, fault: Fault, times: usize },
    Release {},
    SetDown { down: bool },
    ClearFaults {},
    ForgetIdempotencyKeys {},
    SendWebhooksTo { url: String },
    SetWebhooks { webhooks: Webhooks },
    DeliverWebhooks { delivery: Delivery },
    Resend { event: Value },
    Totals { order: Option<String> },
    Status {},
    Sessions {},
    Refunds {},
    Events {},
    Requests {},
}

pub fn routes() -> Router<Arc<Provider>> {
    Router::new().route("/control/{action}", post(control))
}

/// The body must be JSON even if it is `{}`, which a page of another site cannot send.
async fn control(
    State(provider): State<Arc<Provider>>,
    Path(action): Path<String>,
    Json(arguments): Json<Value>,
) -> Result<Json<Value>, (StatusCode, String)> {
    let outcome = async { act(&provider, serde_json::from_value(json!({ action: arguments }))?).await };
    outcome.await.map(Json).map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))
}

async fn act(provider: &Provider, action: Action) -> Result<Value> {
    match action {
        Action::Decline { payment } => provider.decline(&payment)?,
        Action::PayAtStore { payment } => provider.pay_at_store(&payment)?,
        Action::Lapse { payment } => provider.lapse(&payment)?,
        Action::Tamper { payment, changes } => provider.tamper(&payment, changes)?,
        Action::StartRefundsAs { status } => provider.start_refunds_as(status),
        Action::SetRefund { id, status } => provider.set_refund(&id, status)?,
        Action::CloseDispute { id, verdict } => provider.close_dispute(&id, verdict)?,
        Action::AppealDispute { id } => provider.appeal_dispute(&id)?,
        Action::Fault { endpoint, fault, times } => provider.fault(endpoint, fault, times),
        Action::Release {} => provider.release(),
        Action::SetDown { down } => provider.set_down(down),
        Action::ClearFaults {} => provider.clear_faults(),
        Action::ForgetIdempotencyKeys {} => provider.forget_idempotency_keys(),
        Action::SendWebhooksTo { url } => provider.send_webhooks_to(&url),
        Action::SetWebhooks { webhooks } => provider.set_webhooks(webhooks),

        Action::Pay { payment } => return Ok(json!(provider.pay(&payment)?)),
        Action::RefundInDashboard { payment, amount } => {
            return Ok(json!(provider.refund_in_dashboard(&payment, amount)?));
        }
        Action::Dispute { payment } => return Ok(json!(provider.dispute(&payment)?)),
        Action::DeliverWebhooks { delivery } => return Ok(json!(provider.deliver_webhooks(delivery).await)),
        Action::Resend { event } => return Ok(json!(provider.resend(&event).await)),
        Action::Totals { order } => return Ok(json!(provider.account().totals(order.as_deref()))),
        Action::Sessions {} => return Ok(json!(provider.sessions())),
        Action::Refunds {} => return Ok(json!(provider.refunds())),
        Action::Events {} => return Ok(json!(provider.events())),
        Action::Requests {} => return Ok(json!(provider.requests())),
        Action::Status {} => {
            return Ok(json!({
                "held": provider.held(),
                "rate_limited": provider.rate_limited(),
                "waiting_webhooks": provider.waiting_webhooks(),
            }));
        }
    }
    Ok(Value::Null)
}
