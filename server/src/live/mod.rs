//! The live seat map: `GET /performances/{id}/live`, as server-sent events.
//!
//! A `snapshot` event is the stage of the sale, a space, and a letter for each seat in reading order.
//! A `change` event lists seats as a letter and a position, such as `B12 B13`. A browser that has kept a presale's code
//! gets the map as that opens it, unless it asks for `?public`.

pub mod change_bus;
mod feed;
mod places;

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use app::{
    problem::Problem,
    request::{AppState, Audience, ClientAddress, Erased, Path, Right, Route, presale},
};
use axum::{
    Extension,
    extract::{RawQuery, State},
    http::{HeaderMap, Method},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use base::{
    flags::Flag,
    ids::PerformanceId,
    limits::{Caller, Lane},
};
pub use feed::Feeds;
use feed::Subscription;
use futures::StreamExt;
use site::storefront::Opening;

/// A viewer that cannot take what it is sent for this long is dropped. Its browser reconnects.
pub const SLOWEST: Duration = Duration::from_secs(10);

/// A browser remembers a longer one, from when live maps were switched off.
const USUAL_RETRY: Duration = Duration::from_secs(3);

pub fn route() -> Route {
    Route::new(Method::GET, "/performances/{id}/live", Erased::new(watch), Lane::Browsing, Right::Anyone)
        .serving(Audience::Programs)
}

async fn watch(
    State(app): State<AppState>,
    Extension(feeds): Extension<Arc<Feeds>>,
    ClientAddress(address): ClientAddress,
    Path(id): Path<PerformanceId>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    app.storefront.snapshots.performance(id).await?.require_visible_to(None)?;
    let (flags, user) = (app.storefront.flags.clone(), Caller { actor: None, address }.key());
    if !flags.is_on(Flag::LiveMaps, || user.clone()) {
        // Thousands of maps that asked every few seconds would cost more than their feeds did.
        let later = Event::default().retry(Duration::from_secs(rand::random_range(20..40)));
        return Ok(Sse::new(futures::stream::iter([Ok::<_, Infallible>(later)])).into_response());
    }
    let tokens = if query.as_deref() == Some("public") { Vec::new() } else { presale::tokens(&headers) };
    let opening = app.storefront.kept_pass(id, &tokens).await?.as_ref().and_then(Opening::of);
    let (joined, subscription) = (Instant::now(), feeds.subscribe((id, opening), address)?);
    let viewer = Viewer { joined, subscription, last_sent: None };
    let events = futures::stream::unfold(viewer, async |mut viewer| {
        Some((Ok::<_, Infallible>(viewer.next_event().await?), viewer))
    });
    let events = events.take_until(async move { flags.until_off(Flag::LiveMaps, &user).await });
    // The header tells nginx not to buffer.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())).into_response())
}

struct Viewer {
    joined: Instant,
    subscription: Subscription,
    /// The frame's number, and when it was handed to the connection.
    last_sent: Option<(u64, Instant)>,
}

impl Viewer {
    /// Nothing queues for a viewer: whoever has missed a frame gets a snapshot instead.
    async fn next_event(&mut self) -> Option<Event> {
        // The connection asks for the next event only once it has room for it.
        if self.last_sent.is_some_and(|(_, at)| at.elapsed() > SLOWEST) {
            return None;
        }
        loop {
            let frame = self.subscription.next().await?;
            let event = match (self.last_sent, &frame.change) {
                // The viewer's page may be newer than this.
                (None, _) if frame.read_at < self.joined => continue,
                (Some((number, _)), _) if number == frame.number => continue,
                (Some((number, _)), Some(change)) if number + 1 == frame.number => {
                    Event::default().event("change").data(change)
                }
                _ => Event::default()
                    .event("snapshot")
                    .data(format!("{} {}", frame.stage, frame.letters))
                    .retry(USUAL_RETRY),
            };
            self.last_sent = Some((frame.number, Instant::now()));
            return Some(event);
        }
    }
}
