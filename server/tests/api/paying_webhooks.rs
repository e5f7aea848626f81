//! Events that are forged, stale, or about money that fits no order.

use chrono::Utc;
use serde_json::json;
use sqlx::PgPool;
use stripe_stand_in::{Webhooks, signature};

use crate::{paying_scene::scene, process::complaint, season::Season, site::Site, visitor::Visitor};

const STRAY: &str = "concern where kind = 'stray_money'";

#[sqlx::test(migrations = "../migrations")]
async fn a_forged_or_stale_signature_is_refused_and_changes_nothing(db: PgPool) {
    let (mut site, season, buyer) = scene(db, 1).await;
    let booking = season.order_by(&buyer, &[0], "card").await;
    site.pay_at_stripe(&booking).await;
    let event = site.stripe().event_about("checkout.session.completed", &site.session_of(&booking).await).unwrap();
    let (body, secret, now) = (event.to_string(), site.stripe().webhook_secret().to_owned(), Utc::now().timestamp());
    let post = async |to: &Visitor, header: &str| {
        to.with("stripe-signature", header).send("/pay/stripe", "application/json; charset=utf-8", body.clone()).await
    };

    for header in [
        String::new(),
        signature("whsec_guessed", now, &body),
        signature(&secret, now - 301, &body),
        signature(&secret, now, "{}"),
    ] {
        post(&site.guest, &header).await.problem(400, "bad_signature");
    }
    site.set("STRIPE_SECRET_KEY", "");
    let without_provider = site.add_app();
    post(&site.guest.at(&without_provider), &signature(&secret, now, &body)).await.expect(404);
    assert_eq!(buyer.booking(&booking).await["status"], "awaiting_payment");

    post(&site.guest, &format!("{},v1=00", signature(&secret, now, &body))).await.expect(200);
    assert_eq!(buyer.booking(&booking).await["status"], "confirmed");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_signed_event_for_another_order_amount_currency_or_mode_confirms_nothing_and_staff_see_it(db: PgPool) {
    let site = Site::paying_with(db, &[("STRIPE_SECRET_KEY", "sk_live_stand_in")]).await;
    let (stripe, season) = (site.stripe(), Season::selling_online(&site.staff("operator").await, 9).await);
    stripe.set_webhooks(Webhooks::Drop);
    let buyers = site.token_holders(2).await;
    let other = season.order_by(&buyers[0], &[8], "card").await;
    let changes = [
        ("client_reference_id", other["id"].clone()),
        ("amount_total", json!(50)),
        ("currency", json!("usd")),
        ("livemode", json!(false)),
    ];

    for (seat, (field, value)) in changes.into_iter().enumerate() {
        // The session itself is wrong.
        let session = site.session_of(&season.order_by(&buyers[0], &[seat], "card").await).await;
        stripe.pay(&session).unwrap();
        stripe.tamper(&session, json!({ field: value })).unwrap();
        let event = stripe.event_about("checkout.session.completed", &session).unwrap();
        assert_eq!([stripe.resend(&event).await, stripe.resend(&event).await], [200; 2]);

        // Only the event is, and the session is unpaid.
        let session = site.session_of(&season.order_by(&buyers[1], &[seat + 4], "card").await).await;
        let mut event = stripe.event_about("checkout.session.completed", &session).unwrap();
        event["data"]["object"]["payment_status"] = "paid".into();
        event["data"]["object"][field] = value;
        event["livemode"] = (field != "livemode").into();
        assert_eq!(stripe.resend(&event).await, 200);

        assert_eq!(site.count(STRAY).await, 2 * (seat as i64 + 1), "{field}");
    }
    assert_eq!([site.count("payment").await, site.count("booking where status = 'awaiting_payment'").await], [0, 9]);

    // Such as another shop's.
    site.pay_at_stripe(&other).await;
    let session = site.session_of(&other).await;
    site.sql("delete from checkout").await;
    assert_eq!(stripe.resend(&stripe.event_about("checkout.session.completed", &session).unwrap()).await, 200);
    assert_eq!([site.count(&format!("{STRAY} and booking_id is null")).await, site.count("refund").await], [1, 0]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_key_without_its_webhook_secret_stops_the_start(db: PgPool) {
    let mut site = Site::start(db).await;
    site.set("STRIPE_SECRET_KEY", "sk_test_not_to_be_shown");
    let complaint = complaint(site.command("serve").args(["--listen", "127.0.0.1:0"]));
    assert!(complaint.contains("STRIPE_WEBHOOK_SECRET") && !complaint.contains("not_to_be_shown"), "{complaint}");
}
