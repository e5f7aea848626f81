//! Links with a password, or a cap on visits.

use futures::future::join_all;
use reqwest::Method;
use serde_json::json;
use sqlx::PgPool;

use crate::{
    process::until,
    shortener::{LINKS, TARGET},
    site::Site,
    visitor::{Answer, Visitor},
};

const PASSWORD: &str = "開けゴマ sesame";

#[track_caller]
fn assert_gives_nothing_away(answer: &Answer) {
    assert!(answer.header("location").is_empty() && !answer.text.contains(TARGET), "{}", answer.text);
}

#[sqlx::test(migrations = "../migrations")]
async fn only_the_password_gives_a_links_target_away(db: PgPool) {
    let mut site = Site::start(db).await;
    let (operator, guest) = (site.staff("operator").await, site.guest.clone().at(&site.add_app()));
    operator.shorten(json!({ "url": TARGET, "alias": "press", "forward_query": true })).await;
    guest.follow("press").await;

    let link = operator.change("press", json!({ "password": PASSWORD })).await;

    assert!(link["has_password"] == true && !link.to_string().contains("argon"));
    guest.until_it_answers("press", 200).await;
    for path in ["/press", "/PRESS/", "/press+", "/links/press/share", "/links/press/report"] {
        assert_gives_nothing_away(&guest.get(path).await.expect(200));
    }
    for form in [("password", "open sesame"), ("once", "")] {
        let refused = guest.submit("/press", &[form]).await.expect(422);
        refused.says("not this link");
        assert_gives_nothing_away(&refused);
    }
    let opened = guest.submit("/press?seat=1", &[("password", &format!(" {PASSWORD} "))]).await.expect(303);
    assert_eq!(
        (opened.header("location"), opened.header("cache-control")),
        (&*format!("{TARGET}?seat=1"), "private, no-store")
    );
    assert_eq!(site.count("audit_entry where changes::text ~ 'sesame|argon'").await, 0);

    operator.change("press", json!({ "status": "disabled" })).await;
    site.guest.submit("/press", &[("password", PASSWORD)]).await.expect(410);
    operator.change("press", json!({ "status": "active", "password": null })).await;
    guest.until_it_answers("press", 302).await;
    guest.submit("/press", &[("password", PASSWORD)]).await.expect(303);
}

#[sqlx::test(migrations = "../migrations")]
async fn wrong_passwords_are_limited_and_right_ones_are_not(db: PgPool) {
    let site = Site::start(db).await;
    site.staff("operator").await.shorten(json!({ "url": TARGET, "alias": "press", "password": PASSWORD })).await;

    for (typed, status, times) in [(PASSWORD, 303, 12), ("guess", 422, 10), (PASSWORD, 429, 1)] {
        for _ in 0..times {
            site.guest.submit("/press", &[("password", typed)]).await.expect(status);
        }
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_cap_holds_in_a_race_over_two_apps_and_previews_use_none_of_it(db: PgPool) {
    let mut site = Site::start(db).await;
    let (operator, apps) = (site.staff("operator").await, [site.guest.clone(), site.guest.clone().at(&site.add_app())]);
    operator.shorten(json!({ "url": TARGET, "alias": "gift", "max_visits": 10, "permanent": true })).await;
    let chat = site.guest.with("user-agent", "facebookexternalhit/1.1;line-poker/1.0");
    for glance in [
        chat.request(Method::GET, "/gift"),
        site.guest.request(Method::HEAD, "/gift"),
        site.guest.request(Method::GET, "/gift+"),
        site.guest.with("sec-purpose", "prefetch").request(Method::GET, "/gift"),
    ] {
        assert_gives_nothing_away(&Answer::to(glance).await.expect(200));
    }

    let visit = async |app: &Visitor| {
        until("a visit has its turn", async || Some(app.get("/gift").await).filter(|answer| answer.status != 503)).await
    };
    let answers = join_all(apps.iter().cycle().take(60).map(&visit)).await;

    let count = |status| answers.iter().filter(|answer| answer.status == status).count();
    assert_eq!((count(302), count(410)), (10, 50));
    assert_eq!(operator.change("gift", json!({ "max_visits": 11 })).await["visits_used"], 10);
    chat.submit("/gift", &[("once", "")]).await.expect(303);
    chat.get("/gift").await.expect(410).says("as many times as it allows");
    assert_eq!(operator.change("gift", json!({ "max_visits": null })).await["visits_used"], 0);
    site.guest.get("/gift").await.expect(301);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_bad_password_cap_or_imported_hash_makes_no_link_and_a_key_knows_its_password(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    for (field, value) in [
        ("password", json!("short")),
        ("password", json!(" ")),
        ("max_visits", json!(0)),
        ("max_visits", json!(i64::MAX)),
    ] {
        assert_eq!(
            operator.post(LINKS, json!({ "url": TARGET, field: value })).await.problem(422, "invalid")["field"],
            field
        );
    }
    let file = format!(
        "code,url,password_hash\nbig,{TARGET},\"$argon2id$v=19$m=4000000,t=2,p=1$c2FsdHNhbHQ$aGFzaGhhc2hoYXNo\""
    );
    operator.submit_parts("/links/import", &[("file", &file)]).await.says("not one that Zaseki exported");
    let form = [("url", TARGET), ("alias", "_"), ("password", PASSWORD)];
    assert_eq!(operator.submit("/links", &form).await.expect(422).input("password"), PASSWORD);
    assert_eq!(site.count("link").await, 0);

    let keyed = operator.with("idempotency-key", "the-same-key");
    for (password, status) in [(PASSWORD, 201), (PASSWORD, 201), ("another password", 422), ("", 422)] {
        keyed.post(LINKS, json!({ "url": TARGET, "password": password })).await.expect(status);
    }
    assert_eq!(site.count("link").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_form_neither_loses_its_password_to_signing_in_nor_replaces_one_that_it_has_not_seen(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let signed_out = site.guest.with("accept", "text/html").with("referer", &format!("{}/links", site.guest.url));
    let sign_in = signed_out.submit("/links", &[("url", TARGET), ("password", PASSWORD)]).await.redirect();
    let (_, next) = url::form_urlencoded::parse(sign_in.split_once('?').unwrap().1.as_bytes()).next().unwrap();
    let again = operator.get(&next).await.expect(200);
    again.says("Type the password again");
    assert!(again.input("url") == TARGET && !again.text.contains(PASSWORD));

    operator.alias("press").await;
    let stale = operator.form("/links/press/manage", "Most visits").await.set("password", "from a stale tab");
    operator.change("press", json!({ "password": PASSWORD })).await;
    stale.send().await.expect(412);
    site.guest.submit("/press", &[("password", PASSWORD)]).await.expect(303);
}
