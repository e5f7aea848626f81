//! Rights end when they are taken away, and an address that somebody typed gets its owner neither flooded nor locked out.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    mailbox::{Mailbox, link},
    season::Season,
    site::{PASSWORD, PUBLIC_URL, Site},
    visitor::text,
};

#[sqlx::test(migrations = "../migrations")]
async fn a_token_for_another_account_stops_when_its_issuer_is_no_longer_an_admin(db: PgPool) {
    let site = Site::start(db).await;
    let (admin, _) = (site.staff("admin").await, site.staff("operator").await);
    let form = admin.form("/admin/tokens", "Issue a token").await.set("name", "Mine");
    let page = form.set("account", site.account_id("operator").await).send().await.text;
    let token = &page.split_once("<code>").unwrap().1[..26];
    let holder = site.guest.with("authorization", &format!("Bearer {token}"));
    assert!(holder.is_signed_in().await);

    for removal in [
        "update account set role = 'operator' where name = 'admin'",
        "update account set role = 'admin', disabled_at = now() where name = 'admin'",
    ] {
        site.sql(removal).await;
        assert!(!holder.is_signed_in().await, "{removal}");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn inviting_a_customer_under_another_name_does_not_rename_them(db: PgPool) {
    let site = Site::start(db).await;
    let (admin, _) = (site.staff("admin").await, site.customer("aki").await);

    admin
        .submit("/admin/people", &[("name", "Front desk"), ("email", "aki@example.com"), ("role", "door")])
        .await
        .redirect();

    assert_eq!(site.count("account where name = 'aki' and role = 'door' and search_text like 'aki %'").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn booking_and_cancelling_in_a_loop_mails_an_unconfirmed_address_only_a_few_times(db: PgPool) {
    let site = Site::start_with(db, &[("ZASEKI_RATE_SCALE", "100")]).await;
    let (season, mailbox) = (Season::open(&site.staff("operator").await, 2).await, Mailbox::start().await);
    let aki = site.customer("aki").await;
    for _ in 0..10 {
        aki.cancel(&season.book(&aki, &[0]).await).await;
    }
    site.deliver_to(&mailbox).await;
    let kept = season.book(&aki, &[1]).await;
    site.deliver_to(&mailbox).await;
    assert_eq!(mailbox.inbox.about("Booking").await.len(), 4);

    let welcome = mailbox.inbox.wait_for("aki", "Confirm your address").await;
    aki.get(&link(&welcome, PUBLIC_URL)).await.redirect();

    site.deliver_to(&mailbox).await;
    let letters = mailbox.inbox.about("Booking").await;
    assert_eq!(letters.len(), 5);
    assert!(text(&letters[0]["Text"]).contains(text(&kept["tickets"][0]["secret"])));
}

#[sqlx::test(migrations = "../migrations")]
async fn what_staff_do_is_told_to_an_unconfirmed_address_that_has_had_its_few_letters(db: PgPool) {
    let site = Site::start(db).await;
    let (season, mailbox) = (Season::open(&site.staff("operator").await, 5).await, Mailbox::start().await);
    let (aki, mut booking) = (site.customer("aki").await, json!(null));
    for position in 0..5 {
        booking = season.book(&aki, &[position]).await;
    }
    site.deliver_to(&mailbox).await;

    let path = format!("/admin/bookings/{}/cancel", text(&booking["id"]));
    season.operator.submit(&path, &[("ticket", text(&booking["tickets"][0]["id"]))]).await.redirect();

    site.deliver_to(&mailbox).await;
    assert_eq!(mailbox.inbox.about("Booking cancelled").await.len(), 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn wrong_passwords_from_many_networks_do_not_lock_the_owner_out(db: PgPool) {
    let site = Site::start_with(db, &[("ZASEKI_TRUSTED_PROXIES", "127.0.0.1")]).await;
    site.customer("aki").await;
    let sign_in = async |network: u8, password| {
        let from = site.guest.with("x-forwarded-for", &format!("192.0.2.{network}"));
        from.post("/api/v1/session", json!({ "email": "aki@example.com", "password": password })).await.status
    };
    let mut statuses = Vec::new();
    for network in 1..=8 {
        for _ in 0..8 {
            statuses.push(sign_in(network, "a guess").await);
        }
    }

    assert!(statuses.contains(&429));
    assert_eq!(sign_in(99, PASSWORD).await, 200);
}

#[sqlx::test(migrations = "../migrations")]
async fn an_address_is_one_account_in_every_spelling_and_one_that_no_mail_can_reach_is_refused(db: PgPool) {
    let site = Site::start(db).await;
    let mailbox = Mailbox::start().await;
    let account = |email| json!({ "name": "Hana", "email": email, "password": PASSWORD });
    for email in ["さくら@example.jp", "hana@example", "hana..m@example.jp"] {
        assert_eq!(site.guest.post("/api/v1/accounts", account(email)).await.problem(422, "invalid")["field"], "email");
    }
    let mended = site.guest.post("/api/v1/accounts", account("hana@example。jp")).await.expect(201).json();
    assert_eq!(mended["email"], "hana@example.jp");

    site.guest.sign_up("Hana", "hana@bühne.example").await;
    // As an account of the first release has it.
    site.sql("update account set email = 'hana@bühne.example' where email like '%xn--%'").await;
    for email in ["hana@xn--bhne-0ra.example", "HANA@bühne.example"] {
        site.guest.post("/api/v1/accounts", account(email)).await.problem(409, "email_taken");
        site.guest.post("/api/v1/session", json!({ "email": email, "password": PASSWORD })).await.expect(200);
    }
    site.deliver_to(&mailbox).await;
    let mut recipients: Vec<_> =
        mailbox.inbox.about("").await.iter().map(|letter| text(&letter["To"][0]["Address"]).to_owned()).collect();
    recipients.sort();
    assert_eq!(recipients, ["hana@example.jp", "hana@xn--bhne-0ra.example"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn correcting_an_address_gives_new_codes_to_the_new_one_and_the_old_are_refused(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let mailbox = Mailbox::start().await;
    let page = season.sell(1, &[("email", "bem@example.com")]).await;
    let secret =
        async || sqlx::query_scalar::<_, String>("select secret from ticket").fetch_one(&site.db).await.unwrap();
    let old = secret().await;
    site.deliver_to(&mailbox).await;

    season.operator.form(&page, "Note for staff").await.set("email", "ben@example.com").send().await.redirect();

    let scan = json!({ "performance_id": season.performance, "secret": old });
    season.operator.post("/api/v1/check-ins", scan).await.problem(404, "not_found");
    site.deliver_to(&mailbox).await;
    assert!(text(&mailbox.inbox.wait_for("ben", "Booking").await["Text"]).contains(&secret().await));
}
