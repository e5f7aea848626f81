//! A customer changes and downloads their data, and deletes their account.

use sqlx::PgPool;

use crate::{
    season::Season,
    site::{PASSWORD, Site},
    visitor::{Visitor, each, text},
};

#[sqlx::test(migrations = "../migrations")]
async fn the_download_has_ones_own_bookings_and_no_secret(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 2).await;
    let aki = site.customer("aki").await;
    let booking = season.book(&aki, &[0]).await;
    season.book(&site.token_holder().await, &[1]).await;
    site.sql("update booking set note = 'For staff'").await;
    let details =
        [("do", "profile"), ("name", "Aki"), ("reading", "あき"), ("phone", "090-0000-0123"), ("language", "en")];
    aki.submit("/account", &details).await.expect(303);

    let download = aki.get("/account/data.json").await.expect(200);

    let data = download.json();
    assert!(download.header("content-disposition").starts_with("attachment"));
    assert_eq!(data["account"]["email"], "aki@example.com");
    assert_eq!(data["account"]["language"], "en");
    for record in [&data["account"], &data["bookings"][0]] {
        assert_eq!([&record["reading"], &record["phone"]], ["アキ", "090-0000-0123"]);
    }
    assert_eq!(each(&data["bookings"], "reference"), [booking["reference"].clone()]);
    assert_eq!(each(&data["bookings"][0]["tickets"], "number"), ["1"]);
    for secret in [text(&booking["tickets"][0]["secret"]), "argon2", "For staff"] {
        assert!(!download.text.contains(secret), "{secret}");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn only_a_japanese_site_asks_for_a_reading_and_nobody_must_give_one(db: PgPool) {
    let mut site = Site::start(db).await;
    let asks = async |visitor: &Visitor, path| visitor.get(path).await.text.contains("field-reading");
    let aki = site.customer("aki").await;
    assert!(!asks(&site.guest, "/auth/sign-up").await && !asks(&aki, "/account").await);

    site.sql("update site set language = 'ja'").await;
    let app = site.add_app();
    let guest = site.guest.at(&app);

    assert!(asks(&guest, "/auth/sign-up").await && asks(&aki.at(&app), "/account").await);
    guest
        .submit("/auth/sign-up", &[("name", "Ben"), ("email", "ben@example.com"), ("password", PASSWORD)])
        .await
        .expect(303);
    assert_eq!(site.count("account where reading is null and language is null").await, 2);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_refusal_shows_only_in_the_form_that_was_sent(db: PgPool) {
    let site = Site::start(db).await;
    let aki = site.customer("aki").await;

    let details = aki.submit("/account", &[("do", "profile"), ("name", " "), ("phone", "090")]).await.expect(422);
    let password =
        aki.submit("/account", &[("current_password", "a guess"), ("password", "a new password")]).await.expect(422);

    assert_eq!(details.text.matches("The name is missing.").count(), 1);
    assert_eq!(password.text.matches("not your current password").count(), 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn deleting_says_what_stands_in_its_way_and_then_ends_every_session(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 1).await;
    let (aki, elsewhere) = (site.customer("aki").await, site.sign_in("aki").await);
    let delete = async |password| aki.submit("/account/delete", &[("current_password", password)]).await;
    let booking = season.book(&aki, &[0]).await;

    season.operator.get("/account/delete").await.says("A staff account cannot be deleted");
    delete(PASSWORD).await.expect(422).says("1 booking still to come");
    aki.cancel(&booking).await;
    delete("a guess").await.expect(422).says("not your current password");
    delete(PASSWORD).await.expect(303);

    assert!(!aki.is_signed_in().await && !elsewhere.is_signed_in().await);
    season.operator.get(&format!("/admin/bookings/{}", text(&booking["id"]))).await.expect(200).says("Erased");
    season.operator.get("/admin/audit").await.expect(200).says(text(&booking["reference"]));
    assert_eq!(site.check().0, 0);
}
