//! Staff's second factor: at sign-in, and before refunds and settings on a site that takes money online.

use chrono::Utc;
use serde_json::json;
use sqlx::PgPool;

use crate::{
    site::{PASSWORD, Site},
    visitor::{Answer, Visitor},
};

const PAGE: &str = "/account/second-factor";

/// The same member of staff with a second factor, in a new session.
pub async fn enrolled(member: &Visitor) -> Visitor {
    enrol(member).await.0
}

async fn enrol(member: &Visitor) -> (Visitor, String) {
    let secret = member.get(PAGE).await.expect(200).input("secret");
    let answer =
        member.submit(PAGE, &[("secret", &secret), ("code", &code(&secret, 0)), ("current_password", PASSWORD)]).await;
    (member.after(answer.expect(303)), secret)
}

/// What the app shows so many seconds from now.
pub fn code(secret: &str, seconds: i64) -> String {
    let app = totp_rs::Builder::new().with_secret(totp_rs::Secret::try_from_base32(secret).unwrap()).build().unwrap();
    app.generate((Utc::now().timestamp() + seconds) as u64).to_string()
}

async fn sign_in(site: &Site, code: Option<&str>) -> Answer {
    site.guest
        .post("/api/v1/session", json!({ "email": "admin@example.com", "password": PASSWORD, "code": code }))
        .await
}

#[sqlx::test(migrations = "../migrations")]
async fn a_password_alone_opens_nothing_and_no_code_works_twice(db: PgPool) {
    let site = Site::start(db).await;
    let (before, elsewhere) = (site.staff("admin").await, site.sign_in("admin").await);
    before.get("/admin/settings").await.expect(200);
    let secret = before.get(&format!("{PAGE}?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ")).await.input("secret");
    assert!(!secret.starts_with("GEZDGNBV"));
    for (code, password) in [("12345", PASSWORD), (code(&secret, 0).as_str(), "wrong")] {
        let refused = before.submit(PAGE, &[("secret", &secret), ("code", code), ("current_password", password)]).await;
        assert_eq!(refused.expect(422).input("secret"), secret);
    }

    let (admin, secret) = enrol(&before).await;
    assert!(admin.is_signed_in().await && !elsewhere.is_signed_in().await);
    let page = admin.get(PAGE).await.text;
    let recovery: Vec<_> = page.split("<li><code>").skip(1).map(|rest| rest[..14].to_owned()).collect();
    assert_eq!(recovery.len(), 8);

    let password = site.guest.submit("/auth/sign-in", &[("email", "admin@example.com"), ("password", PASSWORD)]).await;
    assert_eq!(password.header("location"), "/auth/code?next=%2Fadmin");
    let half_way = site.guest.after(password);
    assert!(!half_way.is_signed_in().await);
    assert!(half_way.get("/account/delete").await.redirect().starts_with("/auth/sign-in"));
    let next = code(&secret, 30);
    assert!(half_way.after(half_way.submit("/auth/code", &[("code", &next)]).await.expect(303)).is_signed_in().await);

    assert_eq!(sign_in(&site, None).await.problem(422, "invalid")["field"], "code");
    sign_in(&site, Some(&next)).await.expect(422).says("has been used");
    let typed = recovery[0].to_uppercase().replace('-', " ");
    let (first, second) = tokio::join!(sign_in(&site, Some(&typed)), sign_in(&site, Some(&typed)));
    assert_eq!([first.status.min(second.status), first.status.max(second.status)], [200, 422]);
    site.sql("update second_factor set created_at = now() - interval '11 minutes'").await;
    let later = admin.get(PAGE).await;
    later.says("7 recovery codes are left");
    assert!(!later.text.contains(&recovery[1]));

    let again = site.guest.submit("/auth/sign-in", &[("email", "admin@example.com"), ("password", PASSWORD)]).await;
    let guesser = site.guest.after(again);
    // Three set-ups and two spent codes have counted so far, and no right code has.
    for status in [422, 422, 422, 422, 422, 429] {
        guesser.submit("/auth/code", &[("code", "0")]).await.expect(status);
    }
    guesser.submit("/auth/code", &[("code", &recovery[1])]).await.expect(429);

    assert!(site.command("remove-second-factor").arg("Admin@example.com").output().unwrap().status.success());
    assert!(!admin.is_signed_in().await);
    sign_in(&site, None).await.expect(200);
}

#[sqlx::test(migrations = "../migrations")]
async fn with_a_stripe_key_refunds_and_settings_need_one(db: PgPool) {
    let site = Site::paying(db).await;
    let (admin, operator) = (site.staff("admin").await, site.staff("operator").await);
    let refunds = format!("/api/v1/bookings/{}/refunds", uuid::Uuid::nil());
    operator.post(&refunds, json!({ "amount": 1 })).await.problem(403, "second_factor_required");
    for path in ["/admin/settings", "/admin/people", "/admin/tokens", "/admin/seller"] {
        assert_eq!(admin.get(path).await.redirect(), format!("{PAGE}?next={}", path.replace('/', "%2F")));
    }
    let before = site.contents().await;
    assert!(
        admin.submit("/admin/settings", &[("name", "Mine"), ("currency", "JPY")]).await.redirect().starts_with(PAGE)
    );
    assert_eq!(site.contents().await, before);

    let (admin, operator) = (enrolled(&admin).await, enrolled(&operator).await);
    admin.get("/admin/settings").await.expect(200);
    operator.post(&refunds, json!({ "amount": 1 })).await.problem(404, "not_found");

    let removed = admin.form("/admin/people", "remove-second-factor").await.send().await;
    assert_eq!(removed.flash().unwrap().0, "Good");
    assert!(!operator.is_signed_in().await);
    site.sign_in("operator").await.post(&refunds, json!({ "amount": 1 })).await.problem(403, "second_factor_required");
}
