//! Accounts, sessions and bearer tokens in the JSON API.

use serde_json::json;
use sqlx::PgPool;

use crate::site::{PASSWORD, Site};

#[sqlx::test(migrations = "../migrations")]
async fn a_new_account_is_a_signed_in_customer_and_its_address_is_taken(db: PgPool) {
    let site = Site::start(db).await;
    let details = |email| json!({ "name": "Aki", "email": email, "password": PASSWORD });
    let mut ambitious = details("aki@example.com");
    ambitious["role"] = json!("admin");
    assert_eq!(site.guest.post("/api/v1/accounts", ambitious).await.problem(422, "invalid")["field"], "role");

    let answer = site.guest.post("/api/v1/accounts", details("Aki@Example.com ")).await.expect(201);

    assert_eq!(answer.json()["email"], "aki@example.com");
    assert_eq!(answer.json()["role"], "customer");
    assert!(site.guest.after(answer).is_signed_in().await);
    let twin = site.guest.post("/api/v1/accounts", details("aki@example.com")).await;
    twin.problem(409, "email_taken");
    assert_eq!(twin.header("set-cookie"), "");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_new_account_has_a_language_only_if_one_was_stated(db: PgPool) {
    let site = Site::start(db).await;
    let in_japanese = site.guest.with("accept-language", "ja-JP");
    for (name, visitor, given, stored) in [
        ("aki", &site.guest, None, None),
        ("ben", &in_japanese, None, Some("ja")),
        ("cho", &in_japanese, Some("en"), Some("en")),
    ] {
        let email = format!("{name}@example.com");
        let details = json!({ "name": name, "reading": "ｱｷ", "email": email, "password": PASSWORD, "language": given });

        let account = visitor.post("/api/v1/accounts", details).await.expect(201).json();

        assert_eq!((account["language"].as_str(), account["reading"].as_str()), (stored, Some("アキ")), "{name}");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_refused_account_names_the_field_at_fault(db: PgPool) {
    let site = Site::start(db).await;
    for (field, value) in [("name", " "), ("email", "aki"), ("password", "short"), ("language", "tlh")] {
        let mut details = json!({ "name": "Aki", "email": "aki@example.com", "password": PASSWORD });
        details[field] = json!(value);
        let answer = site.guest.post("/api/v1/accounts", details).await;
        assert_eq!(answer.problem(422, "invalid")["field"], field);
    }
    assert_eq!(site.count("account").await, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_wrong_password_and_an_unknown_address_get_the_same_401(db: PgPool) {
    let site = Site::start(db).await;
    site.customer("aki").await;
    let attempt = async |email| {
        let credentials = json!({ "email": email, "password": "not the password" });
        site.guest.post("/api/v1/session", credentials).await.problem(401, "wrong_credentials")
    };

    assert_eq!(attempt("aki@example.com").await, attempt("nobody@example.com").await);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_session_lasts_from_post_to_delete(db: PgPool) {
    let site = Site::start(db).await;
    site.customer("aki").await;
    let aki = site.sign_in("aki").await;
    assert!(aki.is_signed_in().await);

    aki.delete("/api/v1/session").await.expect(204);

    let answer = aki.get("/api/v1/bookings").await;
    answer.problem(401, "signed_out");
    assert_eq!(answer.header("www-authenticate"), "Bearer");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_token_acts_as_its_account_until_it_is_revoked(db: PgPool) {
    let site = Site::start(db).await;
    let (admin, _) = (site.staff("admin").await, site.staff("operator").await);
    let once = admin.get("/admin/tokens").await.input("once");
    let operator = site.account_id("operator").await.to_string();
    let fields = [("once", &*once), ("name", "Script"), ("account", &operator)];
    let page = admin.submit("/admin/tokens", &fields).await.expect(200);
    let token = page.text.split(['<', '>']).find(|text| base::secret::looks_like_one(text)).unwrap();
    let script = site.guest.with("authorization", &format!("Bearer {token}"));

    script.post("/api/v1/shows", json!({ "title": "Lear" })).await.expect(201);
    assert!(!admin.get("/admin/tokens").await.text.contains(token));

    admin.submit(&format!("/admin/tokens/{once}/revoke"), &[]).await.expect(303);
    script.post("/api/v1/shows", json!({ "title": "Lear" })).await.problem(401, "signed_out");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_wrong_token_is_refused_even_beside_a_good_cookie(db: PgPool) {
    let site = Site::start(db).await;
    let aki = site.customer("aki").await.with("authorization", "Bearer WRONG");

    aki.get("/api/v1/bookings").await.problem(401, "signed_out");
}
