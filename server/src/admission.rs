//! The layers that act on a route's policy. Every request but a health check and a redirect waits for
//! room in its lane or is refused, is counted either way, and must have the route's right.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    time::Instant,
};

use app::{
    pages::failure::{self, Asker},
    problem::Problem,
    request::{AppState, Audience, ClientAddress, Policy, Visit, cookie, language, language::Preference, session},
};
use axum::{
    Extension,
    extract::{FromRequestParts, Request, State},
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use base::{
    Error,
    actor::Role,
    health::Part,
    limits::{Lane, Permit, traffic::Outcome},
    outbox,
};
use metrics::{counter, histogram};
use tracing::Instrument;

use crate::{api, api::Caller, telemetry::requests::RequestId};

pub async fn admit(
    State(app): State<AppState>,
    ClientAddress(address): ClientAddress,
    Extension(policy): Extension<Policy>,
    request: Request,
    next: Next,
) -> Response {
    let credentials = (request.headers().get(header::AUTHORIZATION), cookie(request.headers(), session::COOKIE));
    let lane = match policy.lane {
        Lane::Staff if credentials == (None, None) => Lane::Browsing,
        lane => lane,
    };
    let caller = caller((credentials, address));
    let asker = Asker::of(policy.audience, request.method(), request.headers());
    let reader = Preference::of(request.headers(), policy.audience, app.site_language());
    let conclude = move |app: &AppState, outcome: base::Result<Response>| {
        let response = outcome.unwrap_or_else(|refusal| failure::refuse(app, asker, refusal.into()));
        count(app, lane, caller, &response);
        language::label(response)
    };
    let permit = match enter(&app, lane, caller).await {
        Ok(permit) => permit,
        Err(refusal) => return reader.during(|| conclude(&app, Err(refusal))),
    };

    // A handler is dropped in mid-await when its client leaves, so the work is a task of its own. A
    // write must finish. So must a read: its query would keep a connection after the permit was gone.
    let RequestId(id) = request.extensions().get().cloned().unwrap_or_default();
    let task = async move {
        let work = work(&app, Policy { lane, ..policy }, caller, request, next);
        let outcome = permit.during(app.health.relying_on(Part::Database, work)).await;
        conclude(&app, outcome)
    };
    let task = tokio::spawn(outbox::caused_by(id, reader.scope(task)).in_current_span());
    task.await.unwrap_or_else(|panic| reader.during(|| Problem::from(Error::internal(panic)).into_response()))
}

async fn enter(app: &AppState, lane: Lane, caller: u64) -> base::Result<Permit> {
    // Or an account would be opened, or a password changed, for someone who cannot be signed in.
    if lane == Lane::Passwords && !app.health.is_up(Part::Kv) {
        return Err(Error::Down(Part::Kv));
    }
    if lane == Lane::Staff {
        app.lanes.keep_room_for_staff(caller)?;
    }
    let began = Instant::now();
    let permit = app.health.relying_on(Part::Database, app.lanes.enter(lane)).await??;
    histogram!("zaseki_app_admission_wait_seconds", "lane" => lane.name()).record(began.elapsed());
    Ok(permit)
}

/// What staff change is on every app's pages by the time that they are told it is done.
async fn work(app: &AppState, policy: Policy, caller: u64, request: Request, next: Next) -> Response {
    if language::stated().is_none()
        && app.links.has_database()
        && let Ok(site) = app.storefront.snapshots.site().await
    {
        language::learn_from_site(site.language);
    }
    let response = next.run(request).await;
    let is_done = match response.status() {
        // Not the redirect that sends a stranger to sign in.
        StatusCode::SEE_OTHER => response.extensions().get::<Problem>().is_none(),
        status => status.is_success(),
    };
    if policy.lane == Lane::Staff && is_done {
        app.lanes.know_as_staff(caller).await;
    }
    if policy.wipes_caches && is_done {
        app.storefront.snapshots.wipe();
        // Without kv, the others catch up within a second.
        let _ = app.storefront.changes.anything_changed().await;
    }
    response
}

/// Runs before the body is read. Whom it finds is left in the request, so that nobody is looked up twice.
pub async fn require_right(
    State(app): State<AppState>,
    Extension(policy): Extension<Policy>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let (mut parts, body) = request.into_parts();
    match policy.right.role() {
        None => {}
        Some(Role::Guest) if policy.audience == Audience::Programs => {
            let owner = api::Owner::from_request_parts(&mut parts, &app).await?;
            parts.extensions.insert(owner);
        }
        Some(role) if policy.audience == Audience::Programs => {
            let caller = Caller::from_request_parts(&mut parts, &app).await?;
            policy.admit(caller.0, role)?;
            if policy.is_guarded {
                api::require_second_factor(&parts, &app).await?;
            }
            parts.extensions.insert(caller);
        }
        Some(role) => {
            let visit = Visit::from_request_parts(&mut parts, &app).await?;
            policy.admit(if role == Role::Guest { visit.require_buyer()? } else { visit.actor()? }, role)?;
            if policy.is_guarded {
                visit.require_second_factor()?;
            }
            parts.extensions.insert(visit);
        }
    }
    Ok(next.run(Request::from_parts(parts, body)).await)
}

fn count(app: &AppState, lane: Lane, caller: u64, response: &Response) {
    let code = response.extensions().get::<Problem>().map(|problem| problem.code.as_str());
    let refusal = Outcome::REFUSALS.into_iter().find(|refusal| Some(refusal.name()) == code);
    if let Some(refusal) = refusal {
        counter!("zaseki_app_refusals_total", "lane" => lane.name(), "reason" => refusal.name()).increment(1);
    }
    app.traffic.count(lane, refusal.unwrap_or(Outcome::Accepted), caller);
}

/// Tells callers apart before anyone has checked who they are.
fn caller(marks: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    marks.hash(&mut hasher);
    hasher.finish()
}
