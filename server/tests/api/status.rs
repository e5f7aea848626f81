//! What an administrator sees: the status page and the metrics.

use std::os::unix::process::CommandExt;

use nix::{
    sys::signal::{Signal, killpg},
    unistd::Pid,
};
use serde_json::json;
use sqlx::PgPool;

use crate::{
    mailbox::Mailbox,
    process::{Process, program, until},
    season::Season,
    site::Site,
    visitor::Visitor,
};

async fn until_it_says(visitor: &Visitor, path: &str, words: &str) {
    let says = async || visitor.get(path).await.text.contains(words).then_some(());
    until(&format!("{path} says {words:?}"), says).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn the_status_page_follows_the_worker_and_a_dead_letter_until_it_is_discarded(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let operator = site.staff("operator").await;
    site.sql("update job set dead_at = now(), last_error = '550 no such mailbox'").await;
    let page = operator.get("/admin/status").await.expect(200);
    page.says("Needs attention: worker, queue.");
    page.says("550 no such mailbox");

    let discard = page.text.split('"').find(|value| value.ends_with("/discard")).unwrap();
    for _ in 0..2 {
        operator.submit(discard, &[]).await.expect(303);
    }
    let worker = site.worker(&mailbox);

    until_it_says(&operator, "/admin/status", "All is well.").await;
    site.guest.get("/metrics").await.says("zaseki_worker_up 1\n");
    worker.signal(Signal::SIGTERM);
    until_it_says(&operator, "/admin/status", "Needs attention: worker.").await;
    assert_eq!(site.count("audit_entry where action = 'discarded-dead-letter'").await, 1);
    assert!(mailbox.inbox.about("").await.is_empty());
}

#[sqlx::test(migrations = "../migrations")]
async fn the_status_page_and_the_audit_log_are_worded_for_each_reader(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let in_japanese = operator.with("accept-language", "ja");
    site.sql("update job set dead_at = now()").await;

    let page = in_japanese.get("/admin/status").await.expect(200);
    page.says("確認が必要です：ワーカー、キュー");
    page.says(">メールアドレスの確認<");
    in_japanese.submit("/admin/dead-letters/retry-all", &[]).await.expect(303);

    in_japanese.get("/admin/audit").await.says("未送信メール1件");
    operator.get("/admin/audit").await.says("1 dead letter");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_cost_per_booking_is_the_monthly_cost_over_30_days_of_bookings(db: PgPool) {
    let site = Site::start(db).await;
    let admin = site.staff("admin").await;
    let season = Season::open(&admin, 4).await;
    admin.get("/admin/status").await.says("an admin enters the monthly cost");

    let settings = [("name", "Globe"), ("currency", "JPY"), ("keep_days", "365"), ("monthly_cost", "1000")];
    admin.submit("/admin/settings", &settings).await.expect(303);
    season.book(&admin, &[0]).await;
    site.sql("update booking set created_at = now() - interval '31 days'").await;
    for seat in 1..4 {
        season.book(&admin, &[seat]).await;
    }

    admin.get("/admin/status").await.says("¥333.33");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_metrics_count_what_happened_and_are_not_shown_through_a_proxy(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 1).await;
    let aki = site.token_holder().await;
    for (key, status) in [("first", 201), ("first", 201), ("second", 409)] {
        aki.order_under(key, season.order(&[0])).await.expect(status);
    }
    site.guest.follow(&season.operator.shorten(json!({ "url": "https://example.com/" })).await).await;

    // The backlog is left out of a scrape that the database is slow to answer.
    until_it_says(&site.guest, "/metrics", "zaseki_queue_dead_letters 0\n").await;
    let metrics = site.guest.get("/metrics").await.expect(200);

    for series in [
        r#"zaseki_app_bookings_total{outcome="booked"} 1"#,
        r#"zaseki_app_bookings_total{outcome="replayed"} 1"#,
        r#"zaseki_app_bookings_total{outcome="seat_taken"} 1"#,
        r#"zaseki_app_requests_total{route="/api/v1/bookings",method="POST",status="409"} 1"#,
        r#"zaseki_app_request_seconds_bucket{route="/api/v1/bookings",method="POST",le="0.3"}"#,
        r#"zaseki_app_request_seconds_bucket{route="/{code}",method="GET",le="0.05"}"#,
    ] {
        metrics.says(series);
    }
    let documented = include_str!("../../../docs/server/monitoring.md").split('`');
    documented
        .filter(|word| word.starts_with("zaseki_") && *word != "zaseki_default")
        .for_each(|name| metrics.says(name));
    site.guest.with("x-forwarded-for", "192.0.2.1").get("/metrics").await.expect(404);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_base_backup_is_no_standby(db: PgPool) {
    let (site, folder) = (Site::start(db).await, tempfile::TempDir::new().unwrap());
    let mut copy = program("pg_basebackup");
    copy.args(["--checkpoint=fast", "--max-rate=32k", "--dbname", &std::env::var("DATABASE_URL").unwrap()]);
    // So that its stream of the log ends with it.
    let copy = Process(copy.arg("--pgdata").arg(folder.path()).process_group(0).spawn().unwrap());
    until("the backup streams", async || (site.count("pg_stat_replication").await >= 2).then_some(())).await;

    let page = site.staff("operator").await.get("/admin/status").await;
    killpg(Pid::from_raw(copy.0.id().cast_signed()), Signal::SIGKILL).unwrap();

    page.says("No standby");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_backup_is_missed_after_a_day_until_one_is_taken(db: PgPool) {
    let (site, folder) = (Site::start(db).await, tempfile::TempDir::new().unwrap());
    let operator = site.staff("operator").await;
    site.sql("update last_backup set watched_since = now() - interval '27 hours'").await;
    assert!(!site.command("backup").arg(folder.path().join("no/such/folder")).output().unwrap().status.success());
    operator.get("/admin/status").await.says("Needs attention: worker, backup.");
    until_it_says(&site.guest, "/metrics", "zaseki_backup_age_seconds 97").await;

    assert!(site.command("backup").arg(folder.path().join("backup")).output().unwrap().status.success());

    operator.get("/admin/status").await.says("Needs attention: worker.");
}
