//! What is answered while a part is down, and coming back without a restart.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    mailbox::Mailbox,
    process::until,
    season::Season,
    site::{PASSWORD, Site},
    valkey::Valkey,
};

#[sqlx::test(migrations = "../migrations")]
async fn without_kv_a_session_gets_a_503_and_a_token_still_books(db: PgPool) {
    let (mut site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let _worker = site.worker(&mailbox);
    let season = Season::open(&site.staff("operator").await, 1).await;
    let aki = site.customer("aki").await;
    let credentials = json!({ "email": "aki@example.com", "password": PASSWORD });
    let sign_in = async |site: &Site| site.guest.post("/api/v1/session", credentials.clone()).await;
    site.until_jobs_end().await;

    site.kv.kill();

    let (list, page, session) = futures::join!(aki.get("/api/v1/bookings"), aki.get("/bookings"), sign_in(&site));
    for answer in [&list, &session] {
        answer.problem(503, "unavailable");
        assert_ne!(answer.header("retry-after"), "");
    }
    page.expect(503).says("A short interval");
    site.guest.get("/").await.expect(200);
    site.until_it_is("kv", "down").await;
    aki.get(&format!("/performances/{}", season.performance)).await.expect(200);
    season.book(&site.token_holder().await, &[0]).await;

    site.kv.restart().await;

    until("signing in works", async || (sign_in(&site).await.status == 200).then_some(())).await;
    site.until_jobs_end().await;
    assert_eq!(mailbox.inbox.about("Booking confirmed").await.len(), 1);
}

/// A hosted Redis fails over by moving its name, which only a new connection looks up.
#[sqlx::test(migrations = "../migrations")]
async fn an_app_connects_again_when_kv_has_become_a_replica(db: PgPool) {
    let (site, successor) = (Site::start(db).await, Valkey::start().await);
    // fred asks for its id once on each connection. An app has three: for kv, for cache and for news.
    let connections = || site.kv.calls("client|id");
    let before = until("the app has connected", async || Some(connections()).filter(|&count| count >= 3)).await;

    site.kv.become_replica_of(&successor);

    until("the app has connected again", async || (connections() > before).then_some(())).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn without_its_database_an_app_stays_ready_and_says_what_is_down(db: PgPool) {
    let site = Site::start(db).await;

    site.without_database(async {
        site.until_it_is("database", "down").await;
        site.guest.get("/healthz").await.expect(200);
        site.guest.get("/").await.expect(503).says("A short interval");
        site.guest.get("/metrics").await.says("zaseki_database_up 0");
    })
    .await;

    site.until_it_is("database", "up").await;
    site.guest.get("/").await.expect(200);
}
