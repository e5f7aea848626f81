//! Redirects that a CDN keeps, and their purges.

use base::outbox::Job;
use chrono::{TimeDelta, Utc};
use serde_json::json;
use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    engines::Varnish,
    mailbox::Mailbox,
    process::{complaint, free_port, until},
    shortener::TARGET,
    site::Site,
};

async fn site_that_purges_at(db: PgPool, port: u16) -> Site {
    let purge_url = format!("http://127.0.0.1:{port}/");
    Site::start_with(db, &[("ZASEKI_CDN_PURGE_URL", &purge_url), ("ZASEKI_CDN_SECONDS", "300")]).await
}

#[sqlx::test(migrations = "../migrations")]
#[ignore = "needs ./run engines"]
async fn behind_varnish_a_redirect_is_kept_until_its_link_changes_in_any_way(db: PgPool) {
    let purge_port = free_port();
    let site = site_that_purges_at(db, purge_port).await;
    let (admin, varnish) = (site.staff("admin").await, Varnish::start(&site.guest.url, purge_port).await);
    let (edge, mailbox) = (site.guest.at(&varnish.url), Mailbox::start().await);
    let spellings = ["tour", "TOUR/", "tour?from=flyer"];
    let until_all_are_kept = async || {
        for spelling in spellings {
            // A hit names the request that fetched it too.
            let is_a_hit =
                async || edge.get(&format!("/{spelling}")).await.header("x-varnish").contains(' ').then_some(());
            until("Varnish keeps the redirect", is_a_hit).await;
        }
    };
    admin.alias("tour").await;
    until_all_are_kept().await;
    assert_eq!(edge.get("/tour").await.header("cache-control"), "private, max-age=0");

    admin.change("tour", json!({ "url": "https://example.org/" })).await;
    assert_eq!(edge.follow("tour").await, TARGET, "no worker has purged it yet");
    site.deliver_to(&mailbox).await;
    for spelling in spellings {
        assert_eq!(edge.follow(spelling).await, "https://example.org/");
    }

    until_all_are_kept().await;
    admin.change("tour", json!({ "password": "open sesame" })).await;
    site.deliver_to(&mailbox).await;
    edge.get("/tour").await.expect(200);
    edge.submit("/tour", &[("password", "open sesame")]).await.expect(303);
    edge.get("/tour").await.expect(200);

    admin.change("tour", json!({ "password": null })).await;
    until_all_are_kept().await;
    site.sql("insert into host_rule values ('deny', 'gro.elpmaxe.', false)").await;
    Job::SweepDeniedHosts { request: Uuid::now_v7() }.enqueue(&mut site.db.acquire().await.unwrap()).await.unwrap();
    site.deliver_to(&mailbox).await;
    edge.get("/tour").await.expect(410);

    admin.shorten(json!({ "url": TARGET, "alias": "twice", "max_visits": 2 })).await;
    edge.request(reqwest::Method::HEAD, "/twice").send().await.unwrap();
    for status in [302, 302, 410] {
        edge.get("/twice").await.expect(status);
    }
    admin.at(&varnish.url).get("/bookings").await.expect(200);
    assert_ne!(edge.get("/bookings").await.status, 200, "someone else's page was kept");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_edge_keeps_nothing_past_an_expiry_or_from_an_app_that_may_have_missed_a_change(db: PgPool) {
    let site = site_that_purges_at(db, free_port()).await;
    let admin = site.staff("admin").await;
    admin.alias("tour").await;
    admin.shorten(json!({ "url": TARGET, "alias": "soon", "expires_at": Utc::now() + TimeDelta::seconds(200) })).await;
    let kept_for = async |path: &str| {
        let answer = site.guest.get(path).await.expect(302);
        answer.header("cache-control").strip_prefix("public, max-age=0, s-maxage=")?.parse::<u32>().ok()
    };

    assert_eq!(until("it may be kept", async || kept_for("/tour").await).await, 300);
    assert!(until("it may be kept", async || kept_for("/soon").await).await <= 200);
    site.without_database(until("it may not be kept", async || kept_for("/tour").await.is_none().then_some(()))).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn a_purge_is_tried_until_the_cdn_has_forgotten_by_itself_and_a_bad_setting_is_named(db: PgPool) {
    let site = site_that_purges_at(db, free_port()).await;
    let (admin, mailbox) = (site.staff("admin").await, Mailbox::start().await);
    admin.alias("tour").await;
    admin.change("tour", json!({ "status": "disabled" })).await;

    let _worker = site.worker(&mailbox);

    let waiting = "job where key like 'purge-%' and last_error is not null and done_at is null and not deferred";
    until("the purge has failed, and waits", async || (site.count(waiting).await == 1).then_some(())).await;
    site.sql("update job set first_failed_at = now() - interval '301 seconds' where key like 'purge-%'").await;
    site.until_there_are(1, "job where key like 'purge-%' and done_at is not null").await;
    for (setting, value) in [
        ("ZASEKI_CDN_SECONDS", "301"),
        ("ZASEKI_CDN_PURGE_URL", "cdn.example"),
        ("ZASEKI_KAFKA_BROKERS", "kafka://broker"),
    ] {
        assert!(complaint(site.command("serve").env(setting, value)).contains(setting));
    }
}
