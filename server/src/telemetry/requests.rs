//! Each request's id, its line in the log, and its share of the metrics.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use app::problem::Problem;
use axum::{
    extract::{MatchedPath, Request},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode},
    middleware::Next,
    response::Response,
};
use metrics::{Counter, Histogram, SharedString, counter, histogram};
use site::process_registry::Answered;
use tracing::Instrument;
use uuid::Uuid;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const METHODS: [&str; 5] = ["GET", "POST", "DELETE", "PATCH", "HEAD"];

pub static REQUESTS: Tally = Tally::with_target(Duration::from_millis(300));
pub static REDIRECTS: Tally = Tally::with_target(Duration::from_millis(50));

#[derive(Clone, Default)]
pub struct RequestId(pub Arc<str>);

impl RequestId {
    /// lb's, if it is fit for a log and a mail's header.
    fn of(headers: &HeaderMap) -> Self {
        let given = headers.get(REQUEST_ID).and_then(|id| id.to_str().ok());
        let is_plain =
            |id: &&str| (8..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        Self(given.filter(is_plain).map_or_else(|| Uuid::new_v4().simple().to_string().into(), Arc::from))
    }
}

/// lb logs every request, so an app logs only writes. It logs the route, because a path or a query
/// could hold a secret.
pub async fn observe(mut request: Request, next: Next) -> Response {
    let (began, id) = (Instant::now(), RequestId::of(request.headers()));
    let route = SharedString::from_shared(request.extensions().get().map_or("other", MatchedPath::as_str).into());
    let (method, is_write) = (known(request.method().as_str()), !request.method().is_safe());
    request.extensions_mut().insert(id.clone());

    let span = tracing::info_span!("request", request_id = &*id.0);
    let mut response = next.run(request).instrument(span).await;

    let (status, took) = (response.status(), began.elapsed());
    let code = response.extensions().get::<Problem>().map(|problem| problem.code.as_str());
    // Shedding load must cost next to nothing.
    if is_write && code != Some("overloaded") {
        let (request_id, milliseconds) = (&*id.0, took.as_millis() as u64);
        tracing::info!(request_id, method, route = &*route, status = status.as_u16(), code, milliseconds, "answered");
    }
    REQUESTS.add(status, took);
    Meter::new(route, method, status).add(took);
    response.headers_mut().extend(HeaderValue::from_str(&id.0).map(|id| (REQUEST_ID, id)));
    response
}

/// A caller can make up any method, and each would be a time series.
pub fn known(method: &str) -> &'static str {
    METHODS.into_iter().find(|known| *known == method).unwrap_or("other")
}

/// The series of one kind of answer. Finding them costs more than adding to them.
pub struct Meter(Counter, Histogram);

impl Meter {
    pub fn new(route: SharedString, method: &'static str, status: StatusCode) -> Self {
        let status = status.as_str().to_owned();
        Self(
            counter!("zaseki_app_requests_total", "route" => route.clone(), "method" => method, "status" => status),
            histogram!("zaseki_app_request_seconds", "route" => route, "method" => method),
        )
    }

    pub fn add(&self, took: Duration) {
        self.0.increment(1);
        self.1.record(took);
    }
}

/// For the status page, which has no Prometheus to ask.
pub struct Tally {
    target: Duration,
    all: AtomicU64,
    slow: AtomicU64,
    failed: AtomicU64,
}

impl Tally {
    const fn with_target(target: Duration) -> Self {
        Self { target, all: AtomicU64::new(0), slow: AtomicU64::new(0), failed: AtomicU64::new(0) }
    }

    pub fn add(&self, status: StatusCode, took: Duration) {
        self.all.fetch_add(1, Relaxed);
        if took > self.target {
            self.slow.fetch_add(1, Relaxed);
        }
        if status.is_server_error() {
            self.failed.fetch_add(1, Relaxed);
        }
    }

    pub fn read(&self) -> Answered {
        Answered { all: self.all.load(Relaxed), slow: self.slow.load(Relaxed), failed: self.failed.load(Relaxed) }
    }
}
