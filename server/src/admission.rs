//! The layer that every request but a health check and a redirect passes first: it waits for room
//! in its lane or is refused, and is counted either way.

use std::hash::{DefaultHasher, Hash, Hasher};

use app::{
    problem::Problem,
    web::{AppState, ClientAddress, failure},
};
use axum::{
    extract::{Request, State},
    http::{HeaderMap, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use domain::{
    Error,
    limits::{Lane, traffic::Outcome},
};

pub async fn admit(
    State(app): State<AppState>,
    ClientAddress(address): ClientAddress,
    request: Request,
    next: Next,
) -> Response {
    let lane = lane(request.method(), request.uri().path());
    let caller = caller(request.headers(), address);
    let permit = match app.lanes.enter(lane).await {
        Ok(permit) => permit,
        Err(refusal) => {
            app.traffic.count(lane, Outcome::Overloaded, caller);
            return failure::refuse(&app, &request.into_parts().0, refusal.into());
        }
    };
    // A handler is dropped in mid-await when its client leaves, so the work is a task of its own. A
    // write must finish. So must a read: its query would keep a connection after the permit was gone.
    let work = tokio::spawn(async move {
        let response = work(&app, lane, request, next).await;
        drop(permit);
        app.traffic.count(lane, outcome(&response), caller);
        response
    });
    work.await.unwrap_or_else(|panic| Problem::from(Error::internal(panic)).into_response())
}

/// What staff change is on every app's pages by the time that they are told it is done.
async fn work(app: &AppState, lane: Lane, request: Request, next: Next) -> Response {
    let is_a_staff_change = lane == Lane::Staff && !request.method().is_safe() && !is_at_the_door(request.uri().path());
    let response = next.run(request).await;
    let is_done = match response.status() {
        // Not the redirect that sends a stranger to sign in.
        StatusCode::SEE_OTHER => response.extensions().get::<Problem>().is_none(),
        status => status.is_success(),
    };
    if is_a_staff_change && is_done {
        app.foyer.board.wipe();
        // Without kv, the others catch up within a second.
        let _ = app.foyer.news.anything_changed().await;
    }
    response
}

fn lane(method: &Method, path: &str) -> Lane {
    let within = |folders: &[&str]| {
        let inside =
            |folder: &&str| path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        folders.iter().any(inside)
    };
    if within(&["/admin"]) || is_at_the_door(path) {
        Lane::Staff
    } else if within(&["/checkout"]) {
        // Whoever holds seats must reach the form that confirms them, however many are browsing.
        Lane::Holding
    } else if method.is_safe() {
        Lane::Browsing
    } else if matches!(path, "/api/v1/bookings" | "/api/actions/confirm") {
        Lane::Confirming
    } else if within(&["/api/actions", "/api/v1/bookings", "/waiting"]) || path.ends_with("/waiting-list") {
        Lane::Holding
    } else if within(&["/auth", "/account", "/api/v1/accounts", "/api/v1/session"]) {
        Lane::Passwords
    } else if within(&["/links", "/api/v1/links", "/shorten", "/api/shorten"]) {
        Lane::Shortening
    } else if path.ends_with("/waiting-room") {
        Lane::Browsing
    } else {
        Lane::Staff
    }
}

fn is_at_the_door(path: &str) -> bool {
    matches!(path, "/door" | "/api/v1/check-ins") || path.starts_with("/door/") || path.ends_with("/door-list.csv")
}

fn outcome(response: &Response) -> Outcome {
    let code = response.extensions().get::<Problem>().map(|problem| problem.code.as_str());
    Outcome::REFUSALS.into_iter().find(|refusal| Some(refusal.name()) == code).unwrap_or(Outcome::Accepted)
}

/// Only for counting different callers, so it need not be checked.
fn caller(headers: &HeaderMap, address: std::net::IpAddr) -> u64 {
    let mut hasher = DefaultHasher::new();
    (headers.get(header::AUTHORIZATION), headers.get(header::COOKIE), address).hash(&mut hasher);
    hasher.finish()
}
