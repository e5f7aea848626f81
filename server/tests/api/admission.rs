//! More requests than an app can take, and clients that do not wait for their answer.

use std::{fs, time::Duration};

use futures::{StreamExt, stream};
use sqlx::PgPool;
use tempfile::NamedTempFile;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{process::until, season::Season, site::Site, visitor::Visitor};

/// A page that reads a table which booking does not touch.
const STUCK: &str = "/tickets?token=unknown";

#[sqlx::test(migrations = "../migrations")]
async fn stuck_browsing_is_refused_and_counted_while_confirmations_and_health_checks_pass(db: PgPool) {
    // One may browse, and 32 may queue.
    let site = Site::start_with(db, &[("ZASEKI_DATABASE_CONNECTIONS", "4")]).await;
    let (season, aki) = (Season::open(&site.staff("operator").await, 1).await, site.customer("aki").await);
    let mut lock = site.db.begin().await.unwrap();
    sqlx::query("lock table ticket_link").execute(&mut *lock).await.unwrap();
    let waiting = "pg_stat_activity where datname = current_database() and wait_event = 'relation'";
    let first = send(&site.guest, &get(STUCK)).await;
    until("browsing is stuck", async || (site.count(waiting).await == 1).then_some(())).await;

    // Those who give up must not leave their queries behind, each on a connection of its own.
    drop(first);
    for _ in 0..6 {
        let _impatient = send(&site.guest, &get(STUCK)).await;
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    let seats = season.path("seats");
    let mut crowd = stream::repeat(&seats).take(40).map(|path| site.guest.get(path)).buffer_unordered(40);

    let refusal = crowd.next().await.unwrap();
    refusal.problem(503, "overloaded");
    assert_ne!(refusal.header("retry-after"), "");
    assert_eq!(site.count(waiting).await, 1);
    season.hold(&aki, 0).await;
    aki.get(&format!("/checkout/{}", season.performance)).await.expect(200);
    season.book(&aki, &[0]).await;
    site.guest.get("/healthz").await.expect(200);
    site.guest.get("/readyz").await.expect(200);

    drop(crowd);
    lock.rollback().await.unwrap();
    until("browsing works again", async || (site.guest.get(&seats).await.status == 200).then_some(())).await;
    until("staff see the refusals", async || {
        let page = season.operator.get("/admin/traffic").await.expect(200).text;
        let row = |lane: &str| -> Vec<u32> {
            let cells = page.split_once(&format!(">{lane}<")).unwrap().1.split("</tr>").next().unwrap();
            cells.split(['<', '>']).filter_map(|cell| cell.parse().ok()).collect()
        };
        // Accepted, too fast, overloaded, not their turn, outage.
        (matches!(row("Browsing")[..], [_, 0, (1..), 0, _]) && matches!(row("Confirming")[..], [(1..), 0, 0, 0, 0]))
            .then_some(())
    })
    .await;
}

#[sqlx::test(migrations = "../migrations")]
async fn twenty_thousand_aborted_requests_cause_no_panic_and_no_lasting_growth(db: PgPool) {
    let mut site = Site::start_with(db, &[("ZASEKI_RATE_SCALE", "1000")]).await;
    let season = Season::open(&site.staff("operator").await, 100).await;
    let (customers, log) = (site.token_holders(50).await, NamedTempFile::new().unwrap());
    let app = Visitor::new(&site.add_app_logging_to(log.reopen().unwrap()));
    let map = format!("/performances/{}", season.performance);
    let request = |number: usize| match number % 4 {
        0 => get("/"),
        1 => get(&map),
        2 => get(&format!("{map}/live")),
        _ => {
            let (token, order) = (&customers[number / 4 % 50].headers["authorization"], season.best(1).to_string());
            format!(
                "POST /api/v1/bookings HTTP/1.1\r\nhost: tickets.example\r\nauthorization: {}\r\n\
                 idempotency-key: {number}\r\ncontent-type: application/json\r\ncontent-length: {}\r\n\r\n{order}",
                token.to_str().unwrap(),
                order.len(),
            )
        }
    };
    let round = async |numbers: std::ops::Range<usize>| {
        stream::iter(numbers).for_each_concurrent(64, async |number| abort(&app, &request(number)).await).await;
        until("the app has caught up", async || (app.get(&map).await.status == 200).then_some(())).await;
        site.megabytes()
    };

    let (warm, after) = (round(0..4_000).await, round(4_000..20_000).await);

    println!("{warm} MB after 4,000 requests, {after} MB after 20,000");
    // Keeping a connection's buffer or a page for each request would be several times this.
    until("memory is given back", async || (site.megabytes() < warm + 32).then_some(())).await;
    site.stop_apps().await;
    let log = fs::read_to_string(log).unwrap();
    assert!(!log.contains("panicked") && !log.contains("a request failed"), "{log}");
    assert!(site.count("booking").await > 0);
    assert_eq!(site.check().0, 0);
}

fn get(path: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nhost: tickets.example\r\n\r\n")
}

/// On a connection that the app has accepted, and which is reset when it is dropped.
async fn send(app: &Visitor, request: &str) -> TcpStream {
    let mut stream = TcpStream::connect(app.url.trim_start_matches("http://")).await.unwrap();
    stream.set_zero_linger().unwrap();
    stream.write_all(get("/healthz").as_bytes()).await.unwrap();
    let mut answer = Vec::new();
    while !answer.ends_with(b"alive") {
        assert_ne!(stream.read_buf(&mut answer).await.unwrap(), 0);
    }
    stream.write_all(request.as_bytes()).await.unwrap();
    stream
}

/// Leaves sooner each time, until it has left before the answer or in the middle of a feed.
async fn abort(app: &Visitor, request: &str) {
    let mut patience = Duration::from_millis(rand::random_range(1..30));
    loop {
        let mut stream = send(app, request).await;
        if patience < Duration::from_millis(1) {
            return;
        }
        let is_answered = tokio::time::timeout(patience, stream.read_u8()).await.is_ok();
        if !is_answered || request.contains("/live ") {
            return;
        }
        patience /= 4;
    }
}
