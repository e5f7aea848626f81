//! Reports of abuse, and the limiter that keeps them and other requests in bounds.

use base::{
    Error, Result,
    limits::{Caller, Limiter},
};
use links::{Status, reports};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use uuid::Uuid;

use crate::{
    hall::invalid_field,
    scene::{E, Scene, caller, code},
};

async fn report(scene: &Scene, alias: &str, reason: &str) -> Result<bool> {
    reports::send(&scene.links, &scene.limiter, caller(None), &code(alias), reason).await
}

/// One app's. It allows two reports, and the next after five minutes.
fn strict_limiter(scene: &Scene) -> Limiter {
    Limiter::new(scene.valkey.client.clone(), Uuid::nil(), 0.2)
}

async fn passes(scene: &Scene, limiter: &Limiter, caller: Caller) -> bool {
    match reports::send(&scene.links, limiter, caller, &code("tour"), "Spam").await {
        Ok(_) => true,
        Err(Error::RateLimited { seconds: 1..=301 }) => false,
        Err(other) => panic!("{other:?}"),
    }
}

fn from(address: &str) -> Caller {
    Caller { actor: None, address: address.parse().unwrap() }
}

#[sqlx::test(migrations = "../../migrations")]
async fn reports_gather_by_link_until_staff_answer_them(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for alias in ["tour", "sale"] {
        scene.shorten(alias, E).await.unwrap();
    }
    for (alias, reason) in [("tour", "Spam"), ("sale", "Odd"), ("Tour", "Fraud")] {
        assert!(report(&scene, alias, reason).await.unwrap());
    }
    assert!(!report(&scene, "tour", "Spam").await.unwrap());
    for (most, counted) in [(100, 3), (2, 2)] {
        assert_eq!(reports::waiting(&scene.db, scene.admin, most).await.unwrap(), counted);
    }

    let inbox = reports::inbox(&scene.links, scene.admin).await.unwrap();
    let counts: Vec<_> = inbox.iter().map(|entry| (entry.link.code.key(), entry.reports.len())).collect();
    assert_eq!(counts, [("tour", 2), ("sale", 1)]);
    assert!(inbox[0].reports.iter().map(|report| &report.reason).eq(["Spam", "Fraud"]));

    scene.set_status(scene.admin, "tour", Status::Malicious).await.unwrap();
    for dismissed in [1, 0] {
        assert_eq!(reports::dismiss(&scene.links, scene.admin, &code("sale"), None).await.unwrap(), dismissed);
    }
    assert!(reports::inbox(&scene.links, scene.admin).await.unwrap().is_empty());
    assert_eq!(scene.get("sale").await.status, Status::Active);
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_owner_can_neither_see_nor_shake_off_a_report(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();
    report(&scene, "tour", "Spam").await.unwrap();

    assert!(matches!(reports::inbox(&scene.links, scene.owner).await, Err(Error::Forbidden)));
    assert!(matches!(reports::waiting(&scene.db, scene.owner, 100).await, Err(Error::Forbidden)));
    let dismissed = reports::dismiss(&scene.links, scene.owner, &code("tour"), None).await;
    assert!(matches!(dismissed, Err(Error::Forbidden)));
    scene.set_status(scene.owner, "tour", Status::Disabled).await.unwrap();
    assert_eq!(scene.count("link_report").await, 1);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_report_needs_a_link_and_a_reason(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    assert!(matches!(report(&scene, "tour", "Spam").await, Err(Error::NotFound(_))));
    scene.shorten("tour", E).await.unwrap();
    assert_eq!(invalid_field(report(&scene, "tour", " ").await), "reason");
}

#[sqlx::test(migrations = "../../migrations")]
async fn apps_share_a_bucket_for_each_account_address_or_ipv6_subscriber(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();
    let (one, other) = (strict_limiter(&scene), strict_limiter(&scene));
    let signed_in = |address| Caller { actor: Some(scene.owner), ..from(address) };

    for (first, same) in [
        (from("192.0.2.1"), from("::ffff:192.0.2.1")),
        (from("2001:db8::1"), from("2001:db8::2")),
        (signed_in("192.0.2.1"), signed_in("192.0.2.2")),
    ] {
        assert!(passes(&scene, &one, first).await);
        assert!(passes(&scene, &other, same).await);
        assert!(!passes(&scene, &one, first).await);
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn with_kv_down_each_app_keeps_its_own_buckets(_: PgPoolOptions, options: PgConnectOptions) {
    let mut scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();
    scene.valkey.kill();

    for limiter in [strict_limiter(&scene), strict_limiter(&scene)] {
        for expected in [true, true, false] {
            assert_eq!(passes(&scene, &limiter, from("192.0.2.1")).await, expected);
        }
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_inbox_has_every_report_with_its_target_and_the_owner(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", "https://bad.example/").await.unwrap();
    for sender in 1..=7 {
        assert!(passes(&scene, &scene.limiter, from(&format!("192.0.2.{sender}"))).await);
    }
    scene.retarget("tour", "https://harmless.example/").await.unwrap();
    assert!(passes(&scene, &scene.limiter, from("192.0.2.1")).await);

    let entry = reports::inbox(&scene.links, scene.admin).await.unwrap().remove(0);

    let targets: Vec<_> = entry.reports.iter().map(|report| report.target.as_str()).collect();
    assert_eq!(targets, [&["https://bad.example/"; 7][..], &["https://harmless.example/"]].concat());
    assert_eq!(entry.owner, Some(format!("Aki, {}@example.com", scene.owner.id)));
}

#[sqlx::test(migrations = "../../migrations")]
async fn dismissing_spares_a_report_that_came_after_the_inbox_was_read(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();
    report(&scene, "tour", "Odd").await.unwrap();
    let read = reports::inbox(&scene.links, scene.admin).await.unwrap()[0].reports[0].id;
    report(&scene, "tour", "Fraud").await.unwrap();

    reports::dismiss(&scene.links, scene.admin, &code("tour"), Some(read)).await.unwrap();

    assert_eq!((scene.count("link_report").await, scene.count("link_report where reason = 'Fraud'").await), (1, 1));
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_pass_over_all_links_that_stands_still_counts_as_a_delay(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let hours_behind = async || (links::web_risk::delay_seconds(&scene.db).await.unwrap() / 3600.0).round();
    scene.sql("insert into threat_list values ('MALWARE'); update threat_sweep set stepped_at = now() - interval '4 hours'").await;
    assert_eq!(hours_behind().await, 0.0);

    scene.sql("update threat_sweep set newest = 1").await;
    assert_eq!(hours_behind().await, 4.0);
}
