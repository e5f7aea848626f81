//! Mail servers that refuse, ration and dawdle, as hosted ones do.

use std::sync::{Arc, OnceLock};

use sqlx::PgPool;

use crate::{process::until, scripted_smtp::ScriptedSmtp, site::Site};

const DEAD: &str = "job where dead_at is not null";

/// Its final dot goes unanswered for those whose address starts so, until the lock is set.
fn stalling(address: &'static str) -> (ScriptedSmtp, Arc<OnceLock<()>>) {
    let release = Arc::new(OnceLock::new());
    let released = release.clone();
    let server = ScriptedSmtp::start(move |command| {
        if command.strip_prefix('.').is_some_and(|recipient| recipient.starts_with(address)) {
            released.wait();
        }
        None
    });
    (server, release)
}

async fn until_there_are(site: &Site, count: i64, rows: &str) {
    until(&format!("there are {count} of {rows}"), async || (site.count(rows).await == count).then_some(())).await;
}

async fn oldest_wait(site: &Site) -> f64 {
    // A scrape that the database is slow to answer lacks it.
    until("the backlog is read", async || {
        let metrics = site.guest.get("/metrics").await.text;
        metrics.lines().find_map(|line| line.strip_prefix("zaseki_queue_oldest_wait_seconds ")?.parse().ok())
    })
    .await
}

#[sqlx::test(migrations = "../migrations")]
async fn an_unverified_sender_and_a_spent_quota_cost_no_letter_however_long_they_last(db: PgPool) {
    let (site, mended) = (Site::start(db).await, Arc::new(OnceLock::new()));
    let is_mended = mended.clone();
    let server = ScriptedSmtp::start(move |command| match command {
        _ if is_mended.get().is_some() => None,
        ".ses@example.com" => Some("554 Message rejected: Email address is not verified."),
        "RCPT TO:<gmail@example.com>" => Some("550 5.4.5 Daily user sending limit exceeded."),
        _ => None,
    });
    site.customer("ses").await;
    site.customer("gmail").await;
    site.sql("update job set attempts = 15, created_at = now() - interval '5 hours'").await;
    let _worker = server.worker(&site);

    until_there_are(&site, 2, "job where last_error is not null").await;
    assert_eq!(site.count(DEAD).await, 0);
    assert!(oldest_wait(&site).await > 3600.0, "someone must be woken");

    mended.set(()).unwrap();
    site.sql("update job set run_at = now(), relay_at = now()").await;
    until_there_are(&site, 2, "job where done_at is not null").await;
}

#[sqlx::test(migrations = "../migrations")]
async fn the_worker_greets_with_the_sites_host_name_and_sends_from_an_ascii_address(db: PgPool) {
    let (mut site, server) = (Site::start(db).await, ScriptedSmtp::start(|_| None));
    site.set("ZASEKI_MAIL_FROM", "tickets@日本語.example");
    site.customer("aki").await;
    let _worker = server.worker(&site);

    server.until_it_hears("EHLO", 1).await;
    assert_eq!(server.heard("EHLO tickets.example"), 1);
    server.until_it_hears("MAIL FROM:<tickets@xn--wgv71a119e.example>", 1).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn a_mistyped_domain_and_an_address_that_cannot_be_sent_to_page_nobody(db: PgPool) {
    let site = Site::start(db).await;
    let server = ScriptedSmtp::start(|command| {
        command.starts_with("RCPT").then_some("450 4.1.2 Recipient address rejected: Domain not found")
    });
    site.customer("aki").await;
    site.customer("ben").await;
    site.sql("update account set email = 'さくら@example.com' where name = 'ben'").await;
    site.sql("update job set created_at = now() - interval '1 hour'").await;
    let _worker = server.worker(&site);

    until_there_are(&site, 2, "job where last_error is not null").await;

    assert_eq!(oldest_wait(&site).await, 0.0);
    assert_eq!(site.count("job where last_error like '%450%' and dead_at is null").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_server_that_takes_longer_than_a_lease_to_accept_a_letter_gets_one_copy(db: PgPool) {
    let (site, (server, release)) = (Site::start(db).await, stalling("aki"));
    let _workers = [server.worker(&site), server.worker(&site)];
    site.customer("aki").await;
    server.until_it_hears(".aki", 1).await;
    site.sql("update job set created_at = now()").await;

    until_there_are(&site, 1, "job where now() > created_at + interval '33 seconds'").await;
    release.set(()).unwrap();
    site.until_jobs_end().await;

    assert_eq!(server.heard(".aki"), 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_letter_that_is_accepted_while_the_database_is_down_goes_once(db: PgPool) {
    let (site, (server, release)) = (Site::start(db).await, stalling("aki"));
    let _worker = server.worker(&site);
    site.customer("aki").await;
    server.until_it_hears(".aki", 1).await;
    // As after a long outage.
    site.sql("update job set run_at = now(), relay_at = now()").await;

    site.without_database(async {
        site.until_it_is("database", "down").await;
        release.set(()).unwrap();
    })
    .await;
    site.until_jobs_end().await;

    assert_eq!(server.heard(".aki"), 1);
}

const MASS_MAILING: &str = "
    insert into job (key, payload, bulk)
    select 'mass.' || n, jsonb_build_object('kind', 'reset_password.v1', 'account', id, 'request', gen_random_uuid()), true
    from account, generate_series(1, 30000) as n";

#[sqlx::test(migrations = "../migrations")]
async fn other_mail_passes_a_mass_mailing_that_the_server_is_slow_to_take(db: PgPool) {
    let (site, (server, release)) = (Site::start(db).await, stalling("crowd"));
    site.customer("crowd").await;
    site.sql("delete from job").await;
    site.sql(MASS_MAILING).await;
    let _worker = server.worker(&site);
    server.until_it_hears(".crowd", 1).await;

    site.customer("aki").await;

    server.until_it_hears(".aki", 1).await;
    assert_eq!(site.count("job where bulk and done_at is not null").await, 0);
    release.set(()).unwrap();
}

#[sqlx::test(migrations = "../migrations")]
async fn a_mass_mailing_moves_while_other_mail_is_stalled(db: PgPool) {
    let (site, (server, release)) = (Site::start(db).await, stalling("slow"));
    for number in 0..5 {
        site.customer(&format!("slow{number}")).await;
    }
    site.customer("crowd").await;
    site.sql("update job set bulk = true where id = (select max(id) from job)").await;

    let _worker = server.worker(&site);

    server.until_it_hears(".crowd", 1).await;
    assert_eq!(site.count("job where not bulk and last_error is null and done_at is null").await, 5);
    release.set(()).unwrap();
}

#[sqlx::test(migrations = "../migrations")]
async fn staff_retry_all_dead_letters_at_once(db: PgPool) {
    let (site, server) = (Site::start(db).await, ScriptedSmtp::start(|_| None));
    let operator = site.staff("operator").await;
    site.customer("aki").await;
    site.sql("update job set dead_at = now(), attempts = 16").await;
    let _worker = server.worker(&site);
    operator.get("/admin/dead-letters").await.says("/admin/dead-letters/retry-all");

    for _ in 0..2 {
        operator.submit("/admin/dead-letters/retry-all", &[]).await.expect(303);
    }

    until_there_are(&site, 2, "job where done_at is not null").await;
    assert_eq!(site.count("audit_entry where action = 'retried-all-dead-letters'").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_job_from_a_newer_release_is_never_given_up(db: PgPool) {
    let (site, server) = (Site::start(db).await, ScriptedSmtp::start(|_| None));
    site.sql(r#"insert into job (key, payload, attempts) values ('new', '{"kind": "novelty.v1"}', 15)"#).await;
    let _worker = server.worker(&site);

    until_there_are(&site, 1, "job where last_error is not null").await;

    assert_eq!(site.count(DEAD).await, 0);
}
