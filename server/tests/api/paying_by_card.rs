//! From a card order to its money, whatever the buyer's browser and Stripe do on the way.

use futures::future::join_all;
use serde_json::{Value, json};
use sqlx::PgPool;
use stripe_stand_in::{Delivery, Endpoint, Fault};

use crate::{
    mailbox::Mailbox,
    paying_scene::scene,
    visitor::{Visitor, text},
};

/// Whatever the order is answered, the booking stands.
async fn order_despite_stripe(buyer: &Visitor, order: Value) -> Value {
    buyer.order(order).await;
    let booking = buyer.get("/api/v1/bookings").await.expect(200).json()["items"][0].clone();
    assert_eq!(booking["status"], "awaiting_payment");
    booking
}

#[sqlx::test(migrations = "../migrations")]
async fn a_buyer_who_pays_and_closes_the_tab_is_confirmed_by_the_webhook_and_a_late_expiry_changes_nothing(db: PgPool) {
    let ((site, season, buyer), mailbox) = (scene(db, 2).await, Mailbox::start().await);
    let booking = season.order_by(&buyer, &[0, 1], "card").await;
    assert_eq!((text(&booking["status"]), &booking["due"]), ("awaiting_payment", &json!(6000)));
    assert!(text(&booking["checkout_url"]).starts_with(site.stripe().url()));
    site.guest.get("/").await.expect(200).header("content-security-policy").find(site.stripe().url()).unwrap();
    assert_eq!(site.jobs("booking-confirmed").await, 0);

    site.pay_at_stripe(&booking).await;
    assert!(site.stripe().deliver_webhooks(Delivery::InOrder).await.iter().all(|&status| status == 200));
    let mut expiry = site.stripe().event_about("checkout.session.expired", &site.session_of(&booking).await).unwrap();
    expiry["data"]["object"]["status"] = "expired".into();
    expiry["data"]["object"]["payment_status"] = "unpaid".into();
    assert_eq!(site.stripe().resend(&expiry).await, 200);

    let paid = buyer.booking(&booking).await;
    assert_eq!((text(&paid["status"]), &paid["paid"], &paid["due"]), ("confirmed", &json!(6000), &json!(0)));
    site.deliver_to(&mailbox).await;
    assert_eq!(mailbox.inbox.about("Booking confirmed").await.len(), 1);
    site.assert_sound();
}

#[sqlx::test(migrations = "../migrations")]
async fn when_the_webhook_never_comes_the_worker_asks(db: PgPool) {
    let (site, season, buyer) = scene(db, 1).await;
    let booking = season.order_by(&buyer, &[0], "card").await;
    site.pay_at_stripe(&booking).await;

    site.pass_minutes(1).await;
    let _worker = site.worker_without_mail();

    assert_eq!(buyer.until_booking_is(&booking, "confirmed").await["paid"], 3000);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_webhook_and_the_return_at_once_on_two_apps_and_five_more_webhooks_make_one_payment(db: PgPool) {
    let (mut site, season, _) = scene(db, 1).await;
    let (second, aki) = (site.add_app(), site.customer("aki").await);
    let booking = season.order_by(&aki, &[0], "card").await;
    site.pay_at_stripe(&booking).await;
    let (stripe, aki_elsewhere) = (site.stripe(), aki.at(&second));
    let event = stripe.event_about("checkout.session.completed", &site.session_of(&booking).await).unwrap();

    stripe.fault(Endpoint::RetrieveSession, Fault::HoldAfter, 2);
    let back = format!("/pay/{}/return", text(&booking["id"]));
    let (heard, returned, ()) = tokio::join!(stripe.resend(&event), aki_elsewhere.get(&back), async {
        stripe.until_held(2).await;
        stripe.release();
    });
    assert_eq!((heard, returned.status), (200, 303));
    assert_eq!(join_all([(); 5].map(|()| stripe.resend(&event))).await, [200; 5]);

    assert_eq!(aki.booking(&booking).await["paid"], 3000);
    assert_eq!(
        [site.count("payment").await, site.jobs("booking-confirmed").await, site.count("concern").await],
        [1, 1, 0]
    );
}

#[sqlx::test(migrations = "../migrations")]
async fn after_back_or_in_two_tabs_at_most_one_session_can_be_paid(db: PgPool) {
    let (site, season, buyer) = scene(db, 1).await;
    let booking = season.order_by(&buyer, &[0], "card").await;
    let first = site.session_of(&booking).await;
    assert_eq!(buyer.pay_by(&booking, "card").await.expect(200).json()["checkout_url"], booking["checkout_url"]);
    site.token_holder().await.pay_by(&booking, "door").await.expect(404);

    buyer.pay_by(&booking, "konbini").await.expect(200);
    assert!(site.stripe().pay(&first).is_err());
    let tabs = join_all([(); 3].map(|()| buyer.pay_by(&booking, "card"))).await;
    let pages: Vec<_> = tabs.into_iter().map(|tab| tab.expect(200).json()["checkout_url"].clone()).collect();
    assert!(pages.iter().all(|page| *page == pages[0] && page.is_string()), "{pages:?}");
    assert_eq!(site.at_stripe(&booking).payable, 1);

    // One tab pays, and before anyone has heard of it the other chooses the door.
    site.pay_at_stripe(&booking).await;
    assert_eq!(buyer.pay_by(&booking, "door").await.expect(200).json()["due"], 0);
    assert_eq!((site.at_stripe(&booking).taken, site.at_stripe(&booking).payable), (3000, 0));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_session_whose_answer_was_lost_is_found_again_and_not_made_twice(db: PgPool) {
    let (site, season, buyer) = scene(db, 4).await;
    let stripe = site.stripe();

    stripe.fault(Endpoint::CreateSession, Fault::DropAnswer, 1);
    let retried = order_despite_stripe(&buyer, season.order_paying(&[0], "card")).await;
    assert_eq!(buyer.pay_by(&retried, "card").await.expect(200).json()["checkout_url"], stripe.sessions()[0]["url"]);

    stripe.fault(Endpoint::CreateSession, Fault::DoThenFail, 1);
    let replaying_a_500 = order_despite_stripe(&buyer, season.order_paying(&[1], "card")).await;
    buyer.pay_by(&replaying_a_500, "card").await.expect(200);

    stripe.fault(Endpoint::CreateSession, Fault::FailAndRemember, 1);
    let never_made = order_despite_stripe(&buyer, season.order_paying(&[2], "card")).await;
    buyer.pay_by(&never_made, "card").await.expect(200);

    stripe.fault(Endpoint::CreateSession, Fault::DropAnswer, 1);
    order_despite_stripe(&buyer, season.order_paying(&[3], "card")).await;
    site.pass_minutes(1).await;
    let _worker = site.worker_without_mail();

    site.until_there_are(4, "checkout where status = 'open'").await;
    assert_eq!(stripe.sessions().len(), 4);
}

#[sqlx::test(migrations = "../migrations")]
async fn while_stripe_is_down_seats_stay_held_and_the_buyer_can_retry_or_pay_at_the_door(db: PgPool) {
    let (site, season, buyer) = scene(db, 3).await;
    let (stripe, other) = (site.stripe(), site.token_holder().await);
    stripe.set_down(true);
    let retrying = order_despite_stripe(&buyer, season.order_paying(&[0], "card")).await;
    let giving_up = order_despite_stripe(&buyer, season.order_paying(&[1], "card")).await;

    buyer.pay_by(&retrying, "card").await.problem(503, "unavailable");
    other.order(season.order(&[0])).await.problem(409, "seat_taken");
    assert_eq!(season.book(&other, &[2]).await["status"], "confirmed");
    let at_the_door = buyer.pay_by(&giving_up, "door").await.expect(200).json();
    assert_eq!((text(&at_the_door["status"]), &at_the_door["due"]), ("confirmed", &json!(3000)));

    stripe.set_down(false);
    buyer.pay_by(&retrying, "card").await.expect(200);
    site.pay_at_stripe(&retrying).await;
    let event = stripe.event_about("checkout.session.completed", &site.session_of(&retrying).await).unwrap();
    stripe.set_down(true);
    assert_eq!(stripe.resend(&event).await, 503);
    stripe.set_down(false);
    assert_eq!(stripe.resend(&event).await, 200);
    assert_eq!(buyer.booking(&retrying).await["status"], "confirmed");
}

#[sqlx::test(migrations = "../migrations")]
async fn while_stripe_is_down_an_open_page_bars_cancelling_but_not_the_door_or_the_desk(db: PgPool) {
    let (site, season, buyer) = scene(db, 2).await;
    let [switched, paid] = [season.order_by(&buyer, &[0], "card").await, season.order_by(&buyer, &[1], "card").await];
    site.stripe().set_down(true);

    buyer.delete(&format!("/api/v1/bookings/{}", text(&switched["id"]))).await.problem(503, "unavailable");
    assert_eq!(buyer.pay_by(&switched, "door").await.expect(200).json()["status"], "confirmed");
    assert_eq!(season.take_cash(&paid).await["status"], "confirmed");

    site.stripe().set_down(false);
    let _worker = site.worker_without_mail();
    site.until_there_are(2, "checkout where status = 'closed'").await;
    assert_eq!(site.stripe().grand_totals().payable, 0);
    site.assert_sound();
}

#[sqlx::test(migrations = "../migrations")]
async fn more_buyers_than_the_lane_has_room_for_wait_for_stripe_while_door_sales_go_on(db: PgPool) {
    let (site, season, at_the_door) = scene(db, 21).await;
    let (stripe, buyers) = (site.stripe(), site.token_holders(20).await);
    stripe.fault(Endpoint::CreateSession, Fault::HoldBefore, 20);

    let orders =
        join_all(buyers.iter().enumerate().map(async |(seat, buyer)| season.order_by(buyer, &[seat], "card").await));
    let (bookings, ()) = tokio::join!(orders, async {
        stripe.until_held(20).await;
        season.book(&at_the_door, &[20]).await;
        stripe.release();
    });

    assert!(bookings.iter().all(|booking| booking["checkout_url"].is_string()));
}

#[sqlx::test(migrations = "../migrations")]
async fn cancelling_an_unpaid_order_closes_its_session_unless_it_has_just_been_paid_for_good(db: PgPool) {
    let (site, season, buyer) = scene(db, 2).await;
    let season = season.online(json!({ "refundable": false })).await;
    let [unpaid, paid] = [season.order_by(&buyer, &[0], "card").await, season.order_by(&buyer, &[1], "card").await];
    let path = |booking: &Value| format!("/api/v1/bookings/{}", text(&booking["id"]));

    site.token_holder().await.delete(&path(&unpaid)).await.expect(404);
    assert_eq!(site.at_stripe(&unpaid).payable, 1);
    buyer.cancel(&unpaid).await;
    assert_eq!(site.at_stripe(&unpaid).payable, 0);

    site.pay_at_stripe(&paid).await;
    assert_eq!(buyer.delete(&path(&paid)).await.json()["code"], "stale");
    assert_eq!(buyer.booking(&paid).await["status"], "confirmed");
}
