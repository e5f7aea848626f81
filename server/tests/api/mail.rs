//! Mail on its way through the outbox, the relay, the queue, the worker and SMTP.

use sqlx::PgPool;

use crate::{
    mailbox::{Mailbox, link},
    process::until,
    season::Season,
    site::{PUBLIC_URL, Site},
    visitor::text,
};

#[sqlx::test(migrations = "../migrations")]
async fn a_booking_and_its_cancellation_are_mailed_as_text_and_html(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let _worker = site.worker(&mailbox);
    let season = Season::open(&site.staff("operator").await, 1).await;
    let aki = site.customer("aki").await;
    let booking = season.book(&aki, &[0]).await;
    let id = text(&booking["id"]);

    let confirmation = mailbox.inbox.wait_for("aki", "Booking confirmed: Hamlet").await;
    aki.delete(&format!("/api/v1/bookings/{id}")).await.expect(200);
    let cancellation = mailbox.inbox.wait_for("aki", "Booking cancelled: Hamlet").await;

    for body in [&confirmation, &cancellation].into_iter().flat_map(|mail| [&mail["Text"], &mail["HTML"]]) {
        assert!(text(body).contains(text(&booking["reference"])), "{body}");
        assert!(text(body).contains("Stalls, row 1, seat 1"), "{body}");
    }
    assert_eq!(link(&confirmation, PUBLIC_URL), format!("/bookings/{id}"));
    assert_eq!(confirmation["MessageID"], format!("booking-confirmed.{id}@tickets.example"));
    assert!(mailbox.inbox.attachment(&confirmation).await.contains("T100000Z"), "19:00 in Tokyo");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_flushed_kv_loses_no_mail(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    site.customer("aki").await;
    // The job is relayed, but no worker may do it yet.
    site.sql("update job set run_at = now() + interval '1 hour'").await;
    let _worker = site.worker(&mailbox);
    let relayed = "job where relay_at > created_at";
    until("the job is relayed", async || (site.count(relayed).await == 1).then_some(())).await;

    site.kv.flush();
    // Spares the wait until the relay looks again.
    site.sql("update job set run_at = now(), relay_at = relay_at - interval '14 seconds'").await;

    site.until_jobs_end().await;
    assert_eq!(mailbox.inbox.about("Confirm your address").await.len(), 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_mail_is_retried_until_the_mail_server_is_back(db: PgPool) {
    let (site, mut mailbox) = (Site::start(db).await, Mailbox::down());
    let _worker = site.worker(&mailbox);
    site.customer("aki").await;
    let failed = "job where last_error is not null and dead_at is null";
    until("the job has failed", async || (site.count(failed).await == 1).then_some(())).await;

    mailbox.accept(".*").await;

    site.until_jobs_end().await;
    assert_eq!(mailbox.inbox.about("Confirm your address").await.len(), 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_refused_sign_in_at_the_mail_server_makes_no_dead_letter(db: PgPool) {
    let (site, mut mailbox) = (Site::start(db).await, Mailbox::down());
    mailbox.demand_a_password().await;
    let _worker = site.worker(&mailbox);
    site.customer("aki").await;

    let refused = "job where last_error like '%530%'";
    until("the job is refused", async || (site.count(refused).await == 1).then_some(())).await;

    assert_eq!(site.count("job where dead_at is not null").await, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_refused_recipient_becomes_a_dead_letter_while_other_mail_flows(db: PgPool) {
    let (site, mut mailbox) = (Site::start(db).await, Mailbox::down());
    mailbox.accept("^operator@").await;
    let _worker = site.worker(&mailbox);
    site.customer("aki").await;
    let operator = site.staff("operator").await;

    site.until_jobs_end().await;

    mailbox.inbox.wait_for("operator", "Confirm your address").await;
    assert_eq!(site.count("job where dead_at is not null").await, 1);
    let page = operator.get("/admin/dead-letters").await.expect(200);
    page.says("confirm address");
    page.says("550");

    mailbox.accept(".*").await;
    let retry = page.text.split('"').find(|value| value.ends_with("/retry")).unwrap();
    operator.submit(retry, &[]).await.expect(303);
    mailbox.inbox.wait_for("aki", "Confirm your address").await;
    assert!(!operator.get("/admin/dead-letters").await.text.contains(retry));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_line_that_is_only_a_dot_does_not_end_a_letter(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    site.sql(r"update site set contact = E'Before\n.\n..after'").await;
    let _worker = site.worker(&mailbox);
    site.customer("aki").await;

    let mail = mailbox.inbox.wait_for("aki", "Confirm your address").await;

    assert!(text(&mail["Text"]).contains("Before\r\n.\r\n..after"), "{}", mail["Text"]);
}
