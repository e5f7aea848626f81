//! Making and changing short links through the API.

use std::collections::BTreeSet;

use futures::future::join_all;
use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    process::zaseki,
    shortener::{LINKS, TARGET},
    site::{PUBLIC_URL, Site},
    visitor::text,
};

#[sqlx::test(migrations = "../migrations")]
async fn a_link_is_made_and_refused_alike_at_all_three_paths(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await.with("accept", "text/html");

    for path in [LINKS, "/shorten", "/api/shorten"] {
        let link = operator.post(path, json!({ "url": TARGET })).await.expect(201).json();

        let code = text(&link["code"]);
        assert!(code.len() <= 11 && code.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        assert_eq!(link["short_url"], format!("{PUBLIC_URL}/{code}"));
        assert_eq!((text(&link["url"]), text(&link["status"])), (TARGET, "active"));
        assert_eq!((&link["expires_at"], &link["clicks"]), (&Value::Null, &json!(0)));
        assert_eq!(operator.link(code).await, link);
        assert_eq!(site.guest.follow(code).await, TARGET);
        operator.post(path, json!({})).await.problem(422, "invalid");
        site.guest.post(path, json!({ "url": TARGET })).await.problem(401, "signed_out");
    }
    assert_eq!(site.count("link").await, 3);
}

#[sqlx::test(migrations = "../migrations")]
async fn one_key_makes_one_link_however_often_it_is_sent(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await.with("idempotency-key", "flyer");
    let new = json!({ "url": TARGET });

    let answers = join_all((0..8).map(|_| operator.post(LINKS, new.clone()))).await;

    let replays = answers.iter().filter(|answer| answer.header("idempotent-replayed") == "true");
    assert_eq!(replays.count(), 7);
    let links: BTreeSet<_> = answers.into_iter().map(|answer| answer.expect(201).text).collect();
    assert_eq!((links.len(), site.count("link").await), (1, 1));
    let another = operator.post(LINKS, json!({ "url": "https://example.org/" })).await;
    another.problem(422, "idempotency_key_reused");
    site.staff("admin").await.with("idempotency-key", "flyer").shorten(new).await;
    assert_eq!(site.count("link").await, 2);
}

#[sqlx::test(migrations = "../migrations")]
async fn an_alias_is_given_out_once_however_it_is_spelt(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    operator.alias("tour").await;
    operator.change("tour", json!({ "status": "disabled" })).await;

    for alias in ["tour", "TOUR", "ｔｏｕｒ"] {
        let answer = operator.post(LINKS, json!({ "url": "https://example.org/", "alias": alias }));
        answer.await.problem(409, "alias_taken");
    }
    assert_eq!(operator.link("tour").await["url"], TARGET);
}

#[sqlx::test(migrations = "../migrations")]
async fn no_alias_can_hide_a_route(db: PgPool) {
    let site = Site::start_with(db, &[("ZASEKI_RATE_SCALE", "1000")]).await;
    let operator = site.staff("operator").await;
    let listing = String::from_utf8(zaseki("routes").output().unwrap().stdout).unwrap();
    let names = listing.lines().filter_map(|route| route.split('/').nth(1));
    let names: BTreeSet<_> = names.filter(|name| !["", "{code}"].contains(name)).collect();
    assert!(names.contains("links") && names.contains("healthz"), "{names:?}");

    for alias in names.into_iter().chain(["assets", "pkg", "Admin", "a?b", "a/b", "robots.txt"]) {
        let answer = operator.post(LINKS, json!({ "url": TARGET, "alias": alias })).await;
        assert_eq!(answer.problem(422, "invalid")["field"], "alias", "{alias}");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_bad_target_is_refused_with_the_reason_on_create_and_on_edit(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    operator.alias("tour").await;

    for (url, reason) in [
        ("javascript:alert(1)", "http and https"),
        ("data:text/html,x", "http and https"),
        ("file:///plan.csv", "http and https"),
        ("https://aki:secret@example.com/", "password"),
        (&format!("{PUBLIC_URL}/tour"), "our short links"),
    ] {
        let made = operator.post(LINKS, json!({ "url": url })).await;
        let changed = operator.patch("/api/v1/links/tour", json!({ "url": url })).await;
        for answer in [made, changed] {
            assert!(text(&answer.problem(422, "invalid")["detail"]).contains(reason), "{url}");
        }
    }
    assert_eq!(site.guest.follow("tour").await, TARGET);
    operator.shorten(json!({ "url": format!("{PUBLIC_URL}/bookings") })).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn an_expiry_stays_when_it_is_left_out_and_is_cleared_by_null(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let code = operator.shorten(json!({ "url": TARGET, "expires_at": "2999-01-01T09:00:00+09:00" })).await;

    let link = operator.change(&code, json!({ "title": "Tour" })).await;
    assert_eq!(link["expires_at"], "2999-01-01T00:00:00Z");
    operator.change(&code, json!({ "expires_at": "2020-01-01T00:00:00Z" })).await;
    site.guest.get(&format!("/{code}")).await.expect(410).says("expired");

    let link = operator.change(&code, json!({ "expires_at": null })).await;

    assert_eq!((&link["expires_at"], text(&link["title"])), (&Value::Null, "Tour"));
    assert_eq!(site.guest.follow(&code).await, TARGET);
}

#[sqlx::test(migrations = "../migrations")]
async fn only_staff_set_or_clear_malicious(db: PgPool) {
    let site = Site::start(db).await;
    let (aki, operator) = (site.customer("aki").await, site.staff("operator").await);
    site.sql("update account set confirmed_at = now(); update link_policy set makers = 'confirmed'").await;
    aki.alias("tour").await;
    let set = |status| aki.patch("/api/v1/links/tour", json!({ "status": status }));

    set("malicious").await.problem(403, "forbidden");
    operator.change("tour", json!({ "status": "malicious" })).await;
    set("active").await.problem(403, "forbidden");
    set("disabled").await.problem(403, "forbidden");
    site.guest.get("/tour").await.expect(410).says("harmful");

    operator.change("tour", json!({ "status": "active" })).await;
    assert_eq!(site.guest.follow("tour").await, TARGET);
}

#[sqlx::test(migrations = "../migrations")]
async fn an_owner_cannot_enable_a_link_that_staff_disabled(db: PgPool) {
    let site = Site::start(db).await;
    let (aki, operator) = (site.customer("aki").await, site.staff("operator").await);
    site.sql("update link_policy set makers = 'anyone'").await;
    aki.alias("tour").await;
    operator.change("tour", json!({ "status": "disabled" })).await;

    aki.patch("/api/v1/links/tour", json!({ "status": "active" })).await.problem(403, "forbidden");
    aki.submit("/links/tour/status", &[("status", "active")]).await.expect(403);

    site.guest.get("/tour").await.expect(410);
    let page = aki.get("/links/tour/manage").await;
    page.says("Disabled by staff");
    assert!(!page.text.contains(">Enable<"));
}

#[sqlx::test(migrations = "../migrations")]
async fn an_unknown_field_is_refused_by_name(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    operator.alias("tour").await;
    let body = json!({ "url": "https://example.org/", "expires": "2999-01-01T00:00:00Z" });

    for answer in [operator.post(LINKS, body.clone()).await, operator.patch("/api/v1/links/tour", body).await] {
        assert!(text(&answer.problem(422, "invalid")["detail"]).contains("expires"));
    }
    assert_eq!((site.count("link").await, site.guest.follow("tour").await.as_str()), (1, TARGET));
}

#[sqlx::test(migrations = "../migrations")]
async fn of_two_patches_from_one_reading_the_second_is_stale(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, path) = (site.staff("operator").await, "/api/v1/links/tour");
    operator.alias("tour").await;
    let tag = operator.get(path).await.header("etag").to_owned();
    let patch = async |tag: &str, title| operator.with("if-match", tag).patch(path, json!({ "title": title })).await;

    let first = patch(&tag, "First").await.expect(200);
    for old in [tag.as_str(), "nonsense"] {
        patch(old, "Second").await.problem(412, "stale");
    }

    assert_eq!(operator.link("tour").await["title"], "First");
    patch(&format!("{tag}, W/{}", first.header("etag")), "Third").await.expect(200);
    patch("*", "Fourth").await.expect(200);
}
