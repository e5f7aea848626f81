//! What is answered while a part is down, and coming back without a restart.

use serde_json::json;
use sqlx::{AssertSqlSafe, Connection, PgConnection, PgPool};

use crate::{
    mailbox::Mailbox,
    process::until,
    season::Season,
    site::{PASSWORD, Site},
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

    site.kill_kv();

    let (list, page, session) =
        futures::join!(aki.get("/api/v1/bookings"), aki.get("/bookings"), sign_in(&site));
    for answer in [&list, &session] {
        answer.problem(503, "unavailable");
        assert_ne!(answer.header("retry-after"), "");
    }
    page.expect(503).says("A short interval");
    site.guest.get("/").await.expect(200);
    season.book(&site.token_holder().await, &[0]).await;

    site.start_kv().await;

    until("signing in works", async || (sign_in(&site).await.status == 200).then_some(())).await;
    site.until_jobs_end().await;
    assert_eq!(mailbox.inbox.about("Booking confirmed").await.len(), 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn without_its_database_an_app_is_alive_but_not_ready(db: PgPool) {
    let site = Site::start(db).await;
    let name = site.db.connect_options().get_database().unwrap().to_owned();
    let mut outside = PgConnection::connect(&std::env::var("DATABASE_URL").unwrap()).await.unwrap();
    let mut run =
        async |sql: String| sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut outside).await.unwrap();
    site.guest.get("/readyz").await.expect(200);

    run(format!(r#"alter database "{name}" allow_connections false"#)).await;
    run(format!(
        "select pg_terminate_backend(pid, 60000) from pg_stat_activity where datname = '{name}'"
    ))
    .await;
    let (alive, ready) = (site.guest.get("/healthz").await, site.guest.get("/readyz").await);
    run(format!(r#"alter database "{name}" allow_connections true"#)).await;

    assert_eq!((alive.status, ready.status), (200, 503));
    site.guest.get("/readyz").await.expect(200);
}
