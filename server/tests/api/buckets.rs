//! The token buckets on booking and on signing in.
//!
//! A bucket refills while a slow machine sends its requests, and an app that finds kv slow turns to
//! a bucket of its own. So a test that counts tries again, with a new caller, until the count is right.

use futures::future::join_all;
use serde_json::json;
use sqlx::PgPool;
use uuid::Uuid;

use crate::{
    process::until,
    season::Season,
    site::{PASSWORD, Site},
    visitor::{Answer, Visitor},
};

/// How many were not refused.
fn passed(answers: &[Answer]) -> usize {
    let (refused, passed): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.status == 429);
    for refusal in refused {
        assert!(refusal.header("retry-after").parse::<u32>().unwrap() >= 1);
    }
    passed.len()
}

async fn until_a_burst_is_ten_bookings(site: &Site, season: &Season, apps: &[String]) {
    let (customer, refusal) = until("a burst is ten bookings", async || {
        let customer = site.token_holder().await;
        let order = async |app| customer.at(app).order(season.order(&[0])).await;
        let answers = join_all(apps.iter().map(String::as_str).cycle().take(24).map(order)).await;
        let passed = passed(&answers);
        assert!(passed >= 10, "{passed}");
        Some((customer, answers.into_iter().find(|answer| answer.status == 429 && passed <= 12)?))
    })
    .await;
    refusal.problem(429, "rate_limited");
    assert_eq!(refusal.header("retry-after"), "1");
    customer.insist("later", season.best(1)).await.expect(201);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_customer_may_ask_for_ten_bookings_at_once_over_all_apps_and_at_each_while_kv_is_down(db: PgPool) {
    let mut site = Site::start(db).await;
    let apps = [site.guest.url.clone(), site.add_app(), site.add_app()];
    let season = Season::open(&site.staff("operator").await, 3).await;

    until_a_burst_is_ten_bookings(&site, &season, &apps).await;
    site.kv.kill();
    until_a_burst_is_ten_bookings(&site, &season, &apps[..1]).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn guessing_is_limited_for_each_mail_address_and_a_forged_header_gains_nothing(db: PgPool) {
    let mut site = Site::start_with(db, &[("ZASEKI_RATE_SCALE", "0.2")]).await;
    site.set("ZASEKI_TRUSTED_PROXIES", "127.0.0.1");
    let proxied = Visitor::new(&site.add_app());
    site.customer("aki").await;

    // At this scale, one address has two guesses. All addresses together have six besides their first.
    for (app, allowed) in [(&site.guest, 2), (&proxied, 8 + 6)] {
        until(&format!("{allowed} guesses pass"), async || {
            let guess = json!({ "email": format!("{}@example.com", Uuid::new_v4()), "password": "a wrong guess" });
            let mut answers = Vec::new();
            for number in (0..8).chain(0..8) {
                let guesser = app.with("x-forwarded-for", &format!("192.0.2.{number}"));
                answers.push(guesser.post("/api/v1/session", guess.clone()).await);
            }
            (passed(&answers) == allowed).then_some(())
        })
        .await;
    }
    assert!(site.sign_in("aki").await.is_signed_in().await);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_mail_address_is_sent_five_resets_however_it_is_spelt(db: PgPool) {
    let site = Site::start(db).await;
    let ask = async |email: &str| site.guest.submit("/auth/forgot", &[("email", email)]).await;

    until("five resets pass", async || {
        let email = format!("{}@example.com", Uuid::new_v4());
        let spellings = [email.to_uppercase(), email];
        (passed(&join_all(spellings.iter().cycle().take(8).map(|email| ask(email))).await) == 5).then_some(())
    })
    .await;

    assert_eq!(passed(&[ask("ben@example.com").await]), 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_whole_class_behind_one_address_signs_in_and_books(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 35).await;

    for pupil in 0..35 {
        let email = format!("pupil-{pupil}@example.com");
        site.guest.sign_up("Pupil", &email).await;
        let session = site.guest.post("/api/v1/session", json!({ "email": email, "password": PASSWORD })).await;
        season.book(&site.guest.after(session.expect(200)), &[pupil]).await;
    }

    assert_eq!(site.count("booking").await, 35);
}
