//! Who may make links, and how fast.

use std::time::Instant;

use serde_json::json;
use sqlx::PgPool;

use crate::{
    shortener::{LINKS, TARGET},
    site::Site,
    visitor::Visitor,
};

/// Leaves one token in a bucket, and a quarter of an hour until the next.
const SCARCE: (&str, &str) = ("ZASEKI_RATE_SCALE", "0.001");

async fn attempt(caller: &Visitor) -> u16 {
    caller.post(LINKS, json!({ "url": TARGET })).await.status
}

#[sqlx::test(migrations = "../migrations")]
async fn a_setting_says_who_may_make_links(db: PgPool) {
    let site = Site::start(db).await;
    let (aki, ben) = (site.customer("aki").await, site.customer("ben").await);
    let (door, admin) = (site.staff("door").await, site.staff("admin").await);
    site.sql("update account set confirmed_at = now() where name = 'aki'").await;
    let attempts =
        async || [attempt(&site.guest).await, attempt(&ben).await, attempt(&aki).await, attempt(&door).await];
    assert_eq!(attempts().await, [401, 403, 403, 201]);
    aki.post(LINKS, json!({ "url": TARGET, "alias": "refund" })).await.problem(403, "forbidden");
    aki.get("/links/import").await.says("Only staff can make links");
    admin.submit("/links/settings", &[("makers", "confirmed")]).await.expect(303);
    assert_eq!(attempts().await, [401, 403, 201, 201]);
    ben.post(LINKS, json!({ "url": TARGET })).await.problem(403, "email_not_confirmed");

    for (makers, statuses) in [("staff", [401, 403, 403, 201]), ("anyone", [201; 4])] {
        admin.submit("/links/settings", &[("makers", makers)]).await.expect(303);
        assert_eq!(attempts().await, statuses, "{makers}");
    }

    site.guest.alias("ownerless").await;
    aki.get("/api/v1/links/ownerless").await.problem(404, "not_found");
    admin.change("ownerless", json!({ "status": "disabled" })).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn someone_who_has_left_the_staff_cannot_send_their_link_elsewhere(db: PgPool) {
    let site = Site::start(db).await;
    let former = site.staff("operator").await;
    former.alias("poster").await;
    site.sql("update account set role = 'customer'").await;

    let elsewhere = json!({ "url": "https://example.org/elsewhere" });
    former.patch(&format!("{LINKS}/poster"), elsewhere).await.problem(403, "forbidden");

    assert_eq!(site.guest.get("/poster").await.header("location"), TARGET);
}

#[sqlx::test(migrations = "../migrations")]
async fn two_apps_share_each_callers_bucket(db: PgPool) {
    let mut site = Site::start(db).await;
    site.set(SCARCE.0, SCARCE.1);
    let (second, operator) = (site.add_app(), site.staff("operator").await.at(&site.add_app()));
    assert_eq!(attempt(&operator).await, 201);

    let refusal = operator.at(&second).post(LINKS, json!({ "url": TARGET })).await;

    refusal.problem(429, "rate_limited");
    assert!((100..=1_000).contains(&refusal.header("retry-after").parse::<u32>().unwrap()));
    assert_eq!(site.count("link").await, 1);
    assert_eq!(attempt(&site.staff("admin").await.at(&second)).await, 201);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_form_draws_on_the_same_bucket_and_says_when_to_come_back(db: PgPool) {
    let site = Site::start_with(db, &[SCARCE]).await;
    let operator = site.staff("operator").await;
    assert_eq!(attempt(&operator).await, 201);

    let page = operator.submit("/links", &[("url", TARGET)]).await.expect(429);

    assert_eq!(page.input("url"), TARGET);
    assert_ne!(page.header("retry-after"), "");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_burst_is_thirty_links_and_the_scale_multiplies_it(db: PgPool) {
    let mut site = Site::start(db).await;
    site.set("ZASEKI_RATE_SCALE", "0.1");
    let (scaled, admin) = (site.add_app(), site.staff("admin").await);

    for (caller, burst) in [(site.staff("operator").await, 30), (admin.at(&scaled), 3)] {
        let (began, mut made) = (Instant::now(), 0);
        while made < 300 && attempt(&caller).await == 201 {
            made += 1;
        }
        let refilled = began.elapsed().as_secs() * burst / 30;
        assert!((burst..=burst + refilled).contains(&made), "{made} of {burst}");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_forged_forwarded_address_gains_nothing(db: PgPool) {
    let mut site = Site::start_with(db, &[SCARCE]).await;
    site.sql("update link_policy set makers = 'anyone'").await;
    site.set("ZASEKI_TRUSTED_PROXIES", "127.0.0.1");
    let (proxied, direct) = (Visitor::new(&site.add_app()), &site.guest);

    for (app, forwarded_for, status) in [
        (direct, "192.0.2.1", 201),
        (direct, "192.0.2.2", 429),
        (&proxied, "192.0.2.1", 201),
        (&proxied, "192.0.2.3, 192.0.2.1", 429),
        (&proxied, "192.0.2.2", 201),
        (&proxied, "2001:db8::1", 201),
        (&proxied, "2001:db8::2", 429),
    ] {
        let caller = app.with("x-forwarded-for", forwarded_for);
        assert_eq!(attempt(&caller).await, status, "{forwarded_for}");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn without_kv_an_app_keeps_a_bucket_of_its_own(db: PgPool) {
    let mut site = Site::start_with(db, &[SCARCE]).await;
    site.sql("update link_policy set makers = 'anyone'").await;

    site.kv.kill();

    assert_eq!([attempt(&site.guest).await, attempt(&site.guest).await], [201, 429]);
}
