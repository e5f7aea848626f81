//! Sessions across apps, and the guards around a signed-in browser.

use serde_json::json;
use sqlx::PgPool;

use crate::site::{PASSWORD, PUBLIC_URL, Site};

const AKI: [(&str, &str); 2] = [("email", "aki@example.com"), ("password", PASSWORD)];

#[sqlx::test(migrations = "../migrations")]
async fn signing_in_and_out_at_one_app_holds_at_another(db: PgPool) {
    let mut site = Site::start(db).await;
    let aki = site.customer("aki").await;
    let elsewhere = aki.at(&site.add_app());
    elsewhere.get("/account").await.expect(200).says("aki@example.com");

    aki.submit("/auth/sign-out", &[]).await.expect(303);

    assert_eq!(elsewhere.get("/account").await.redirect(), "/auth/sign-in?next=%2Faccount");
}

#[sqlx::test(migrations = "../migrations")]
async fn signing_in_gives_a_new_guarded_cookie_and_ends_the_old_one(db: PgPool) {
    let site = Site::start(db).await;
    site.customer("aki").await;
    let planted = site.customer("ben").await;

    let answer = planted.submit("/auth/sign-in", &AKI).await.expect(303);

    let cookie = answer.header("set-cookie");
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax"), "{cookie}");
    planted.after(answer).get("/account").await.says("aki@example.com");
    assert!(!planted.is_signed_in().await);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_new_password_signs_out_every_other_device(db: PgPool) {
    let mut site = Site::start(db).await;
    let laptop = site.customer("aki").await;
    let phone = site.sign_in("aki").await.at(&site.add_app());
    let change = async |current| {
        laptop.submit("/account", &[("current_password", current), ("password", "a new password")]).await
    };

    change("not the password").await.expect(422);
    assert!(phone.is_signed_in().await);
    let answer = change(PASSWORD).await.expect(303);

    assert!(!phone.is_signed_in().await);
    assert!(laptop.after(answer).is_signed_in().await);
    site.guest.submit("/auth/sign-in", &AKI).await.expect(401);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_lost_role_and_a_disabled_account_tell_at_the_next_request(db: PgPool) {
    let mut site = Site::start(db).await;
    let admin = site.staff("admin").await;
    let operator = site.staff("operator").await.at(&site.add_app());
    let person = format!("/admin/people/{}", site.account_id("operator").await);
    operator.get("/admin").await.expect(200);

    admin.submit(&person, &[("role", "door")]).await.expect(303);
    operator.get("/admin").await.expect(403);
    operator.get("/door").await.expect(200);

    admin.submit(&person, &[("do", "disable")]).await.expect(303);
    assert!(!operator.is_signed_in().await);
    let credentials = json!({ "email": "operator@example.com", "password": PASSWORD });
    site.guest.post("/api/v1/session", credentials).await.problem(401, "wrong_credentials");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_post_from_another_site_is_refused(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let show = json!({ "title": "Lear" });
    let before = site.contents().await;

    for (header, value) in [
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
        ("origin", "http://elsewhere.example"),
        ("origin", "null"),
    ] {
        let tricked = operator.with(header, value);
        tricked.post("/api/v1/shows", show.clone()).await.problem(403, "cross_site");
        tricked.delete("/api/v1/session").await.problem(403, "cross_site");
        for path in ["/account/confirmation", "/auth/sign-in", "/api/actions/hold"] {
            tricked.submit(path, &[]).await.expect(403).says("another site");
        }
        tricked.get("/account").await.expect(200);
    }
    assert_eq!(site.contents().await, before);

    for (header, value) in [("sec-fetch-site", "same-origin"), ("origin", PUBLIC_URL), ("origin", &operator.url)] {
        operator.with(header, value).post("/api/v1/shows", show.clone()).await.expect(201);
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn next_leads_only_to_a_path_on_this_site(db: PgPool) {
    let site = Site::start(db).await;
    site.customer("aki").await;
    let lands_at = async |next| site.guest.submit("/auth/sign-in", &[AKI[0], AKI[1], ("next", next)]).await.redirect();

    assert_eq!(lands_at("/bookings?after=1").await, "/bookings?after=1");
    for next in [
        "http://elsewhere.example",
        "//elsewhere.example",
        "/\\elsewhere.example",
        "/\t/elsewhere.example",
        "javascript:void(0)",
        "/\r\nset-cookie: a=b",
    ] {
        assert_eq!(lands_at(next).await, "/", "{next:?}");
    }
    let newcomer = [("name", "Ben"), ("email", "ben@example.com"), AKI[1], ("next", "//elsewhere.example")];
    assert_eq!(site.guest.submit("/auth/sign-up", &newcomer).await.redirect(), "/");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_language_switch_sets_a_guarded_cookie_and_changes_no_account(db: PgPool) {
    let site = Site::start(db).await;
    let aki = site.customer("aki").await;

    let answer = aki.get("/lang/ja?next=%2Fbookings").await;

    let cookie = answer.header("set-cookie");
    for part in ["zaseki_language=ja", "HttpOnly", "SameSite=Lax", "Path=/", "Max-Age=31536000"] {
        assert!(cookie.contains(part), "{cookie}");
    }
    assert_eq!(answer.redirect(), "/bookings");
    assert_eq!(site.count("account where language is null").await, 1);
    assert_eq!(aki.get("/lang/ja?next=//elsewhere.example").await.redirect(), "/");
    aki.get("/lang/tlh").await.expect(404);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_accounts_language_replaces_the_switchs_and_holds_on_every_device(db: PgPool) {
    let site = Site::start(db).await;
    let (laptop, phone) = (site.customer("aki").await, site.sign_in("aki").await);
    let choose = async |code| {
        laptop.submit("/account", &[("do", "profile"), ("name", "Aki"), ("language", code)]).await.expect(303)
    };

    let japanese = choose("ja").await;
    assert_eq!(japanese.cookie("zaseki_language"), Some("zaseki_language=ja"));
    assert_eq!(japanese.flash().unwrap().1, "保存しました。");
    phone.get("/account").await.says("ご登録情報");

    let automatic = choose("").await;
    assert_eq!(automatic.cookie("zaseki_language"), Some("zaseki_language="));
    assert_eq!(automatic.flash().unwrap().1, "Saved.");
    phone.get("/account").await.says("Your details");
}

#[sqlx::test(migrations = "../migrations")]
async fn every_page_has_a_strict_policy_with_a_nonce_of_its_own(db: PgPool) {
    let site = Site::start(db).await;
    let mut nonces = std::collections::HashSet::new();

    for path in ["/", "/", "/auth/sign-in", "/shows/7", "/no/such/page"] {
        let page = site.guest.get(path).await;
        let policy = page.header("content-security-policy");
        for rule in ["default-src 'none'", "frame-ancestors 'none'", "form-action 'self'"] {
            assert!(policy.contains(rule), "{path}: {policy}");
        }
        assert!(!policy.contains("'unsafe-") && !policy.contains('*'), "{policy}");
        assert_eq!(page.header("x-content-type-options"), "nosniff");
        assert_eq!(page.header("referrer-policy"), "same-origin");
        let nonce = policy.split_once("'nonce-").unwrap().1.split('\'').next().unwrap();
        let mut scripts = page.text.split("<script").skip(1);
        assert!(scripts.all(|script| script.split('>').next().unwrap().contains(nonce)));
        assert!(nonces.insert(nonce.to_owned()), "{nonce} was used twice");
    }
}
