//! The live seat map, and how old the seats on show may be.

use std::time::Instant;

use futures::future::join_all;
use serde_json::json;
use sqlx::PgPool;

use crate::{
    process::until,
    season::Season,
    site::Site,
    viewer::Viewer,
    visitor::{Visitor, each},
};

#[sqlx::test(migrations = "../migrations")]
async fn a_map_follows_another_apps_changes_and_a_hold_that_runs_out(db: PgPool) {
    let mut site = Site::start(db).await;
    let (elsewhere, season) = (Visitor::new(&site.add_app()), Season::open(&site.staff("operator").await, 3).await);
    let (aki, mut viewer) = (site.customer("aki").await, Viewer::of(&season, &elsewhere).await);
    let listeners = format!("PUBSUB NUMSUB news:{}", site.id().await);
    until("both apps listen", async || site.kv.ask(&listeners).ends_with(":2").then_some(())).await;
    assert_eq!(viewer.letters, "...");

    let booking = season.book(&aki, &[1]).await;
    assert_eq!((&*viewer.next().await.unwrap(), &*viewer.letters), ("change", ".B."));
    season.hold(&aki, 2).await;
    viewer.until_it_shows(".Bh").await;

    site.sql("update stock set held_until = now() + interval '2 seconds' where held_by is not null").await;
    aki.cancel(&booking).await;
    viewer.until_it_shows("...").await;

    assert!(viewer.stage.ends_with("-open"));
    season.operator.post(&season.path("cancellation"), json!({})).await.expect(200);
    assert_eq!(viewer.next().await.unwrap(), "snapshot");
    assert!(viewer.stage.ends_with("-shut"));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_map_outlasts_kv_starts_afresh_when_it_reconnects_and_lets_an_app_stop(db: PgPool) {
    let mut site = Site::start(db).await;
    let (elsewhere, season) = (Visitor::new(&site.add_app()), Season::open(&site.staff("operator").await, 3).await);
    let (aki, mut viewer) = (site.token_holder().await, Viewer::of(&season, &elsewhere).await);

    site.kv.kill();
    season.book(&aki, &[0]).await;
    viewer.until_it_shows("B..").await;

    site.kv.restart().await;
    let listeners = format!("PUBSUB NUMSUB news:{}", site.id().await);
    until("both apps listen again", async || site.kv.ask(&listeners).ends_with(":2").then_some(())).await;

    season.book(&aki, &[2]).await;
    let mut returning = Viewer::of(&season, &elsewhere).await;
    assert_eq!(returning.letters, "B.B");

    site.stop_apps().await;
    assert_eq!(returning.next().await, None);
}

const NOTE_READS: &str = "
    create table stock_read ();
    create function note_read() returns boolean language sql as $$
        insert into stock_read default values;
        select true $$;
    alter table stock rename to stored_stock;
    create view stock as select * from stored_stock where (select note_read())";

#[sqlx::test(migrations = "../migrations")]
async fn any_number_of_viewers_cost_about_one_read_a_second(db: PgPool) {
    let mut site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 3).await;
    site.sql(NOTE_READS).await;
    // Without news, an app reads as often as it ever may.
    site.kv.kill();
    let began = Instant::now();

    let mut viewers = Vec::new();
    for _ in 0..3 {
        viewers.extend(join_all((0..20).map(|_| Viewer::of(&season, &site.guest))).await);
        for _ in 0..20 {
            site.guest.get(&format!("/performances/{}", season.performance)).await.expect(200);
            site.guest.get(&season.path("seats")).await.expect(200);
        }
    }

    let reads = site.count("stock_read").await;
    let allowed = 3 + began.elapsed().as_millis() as i64 / 800;
    assert!((1..=allowed).contains(&reads), "{reads} reads, where {allowed} were allowed");
}

#[sqlx::test(migrations = "../migrations")]
async fn ones_own_changes_show_at_once_at_another_app(db: PgPool) {
    let mut site = Site::start(db).await;
    let (season, aki) = (Season::open(&site.staff("operator").await, 2).await, site.customer("aki").await);
    let elsewhere = aki.at(&site.add_app());
    let seen = async || each(&elsewhere.get(&season.path("seats")).await.json()["seats"], "status");
    assert_eq!(seen().await, ["free", "free"]);

    let booking = season.book(&aki, &[0]).await;
    season.hold(&aki, 1).await;
    assert_eq!(seen().await, ["booked", "held"]);

    let others_see =
        async || each(&site.guest.at(&elsewhere.url).get(&season.path("seats")).await.json()["seats"], "status");
    until("others see it too", async || (others_see().await == ["booked", "held"]).then_some(())).await;
    aki.cancel(&booking).await;
    aki.submit("/api/actions/release", &[("performance", &season.performance)]).await.expect(303);
    assert_eq!(seen().await, ["free", "free"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_draft_has_no_feed(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 1).await;
    let draft = season.schedule(json!({ "status": "draft" })).await.id();

    site.guest.get(&format!("/performances/{draft}/live")).await.problem(404, "not_found");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_viewer_that_stops_reading_is_dropped(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 10_000).await;
    let until_maps_open = async |count: u8| {
        let line = format!("zaseki_app_live_maps {count}\n");
        until(&line, async || site.guest.get("/metrics").await.text.contains(&line).then_some(())).await;
    };

    // Its first snapshot is more than this can take.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(1024).unwrap();
    let stalled = socket.connect(site.guest.url.trim_start_matches("http://").parse().unwrap()).await.unwrap();
    let request = format!("GET /performances/{}/live HTTP/1.1\r\nHost: test\r\n\r\n", season.performance);
    stalled.writable().await.unwrap();
    assert_eq!(stalled.try_write(request.as_bytes()).unwrap(), request.len());

    until_maps_open(1).await;
    until_maps_open(0).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn an_address_that_opens_every_map_it_can_leaves_others_theirs(db: PgPool) {
    let mut site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 1).await;
    site.set("ZASEKI_TRUSTED_PROXIES", "127.0.0.1");
    // A fiftieth of the usual share.
    site.set("ZASEKI_RATE_SCALE", "0.02");
    let (guest, path) = (Visitor::new(&site.add_app()), format!("/performances/{}/live", season.performance));
    let greedy = guest.with("x-forwarded-for", "192.0.2.1");

    let mut feeds = Vec::new();
    for _ in 0..40 {
        feeds.push(greedy.request(reqwest::Method::GET, &path).send().await.unwrap());
    }

    let count = |status: u16| feeds.iter().filter(|feed| feed.status() == status).count();
    assert_eq!((count(200), count(429)), (25, 15));
    assert_eq!(Viewer::of(&season, &guest.with("x-forwarded-for", "192.0.2.2")).await.letters, ".");
}
