//! Deadlines: the reminder, konbini vouchers, expiry, and money that comes all the same.

use serde_json::{Value, json};
use sqlx::PgPool;
use stripe_stand_in::{Delivery, Endpoint, Fault};

use crate::{
    paying_scene::scene,
    process::until,
    season::{Season, evening},
    site::Site,
    visitor::{Visitor, text},
};

async fn join_waiting_list(site: &Site, season: &Season) -> Visitor {
    let party = site.token_holder().await;
    // The app may not have seen yet that it is sold out.
    let join =
        async || (party.post(&season.path("waiting-list"), json!({ "count": 1 })).await.status < 300).then_some(());
    until("a party is on the waiting list", join).await;
    party
}

/// Their sessions can still be paid, as after a restore from a backup or a fault at the provider.
async fn expire_unknown_to_stripe(site: &Site, count: i64) {
    site.sql("update checkout set status = 'closed', check_at = null").await;
    site.pass_minutes(31).await;
    site.until_there_are(count, "booking where status = 'expired'").await;
}

async fn order_a_voucher(site: &Site, season: &Season, buyer: &Visitor, seat: usize) -> Value {
    let booking = season.order_by(buyer, &[seat], "konbini").await;
    site.pay_at_stripe(&booking).await;
    site.stripe().deliver_webhooks(Delivery::Repeated(2)).await;
    buyer.booking(&booking).await
}

#[sqlx::test(migrations = "../migrations")]
async fn an_unpaid_order_gets_one_reminder_and_its_seats_go_to_the_waiting_list_once_stripe_has_closed_it(db: PgPool) {
    let (site, season, buyer) = scene(db, 1).await;
    let (booking, _worker) = (season.order_by(&buyer, &[0], "card").await, site.worker_without_mail());
    let party = join_waiting_list(&site, &season).await;
    assert_eq!(site.jobs("payment-reminder").await, 0);

    site.pass_minutes(16).await;
    site.until_there_are(1, "job where key like 'payment-reminder.%'").await;
    buyer.pay_by(&booking, "konbini").await.expect(200);
    assert_eq!(site.count("booking where pay_by > now() + interval '15 minutes'").await, 0);

    site.stripe().fault(Endpoint::ExpireSession, Fault::HoldBefore, 1);
    site.pass_minutes(15).await;
    site.stripe().until_held(1).await;
    assert_eq!(buyer.booking(&booking).await["status"], "awaiting_payment");
    site.stripe().release();

    assert_eq!(buyer.until_booking_is(&booking, "expired").await["due"], 0);
    assert_eq!(site.at_stripe(&booking).payable, 0);
    for kind in ["payment-reminder", "booking-expired", "seats-offered"] {
        assert_eq!(site.jobs(kind).await, 1, "{kind}");
    }
    buyer.pay_by(&booking, "card").await.problem(409, "deadline_passed");
    season.book(&party, &[0]).await;
    site.assert_sound();
}

#[sqlx::test(migrations = "../migrations")]
async fn a_buyer_who_pays_in_the_last_second_keeps_the_seats_and_nobody_else_is_offered_them(db: PgPool) {
    let (site, season, buyer) = scene(db, 1).await;
    let booking = season.order_by(&buyer, &[0], "card").await;
    join_waiting_list(&site, &season).await;
    site.stripe().fault(Endpoint::ExpireSession, Fault::HoldBefore, 1);
    site.pass_minutes(31).await;
    let _worker = site.worker_without_mail();

    site.stripe().until_held(1).await;
    site.pay_at_stripe(&booking).await;
    site.stripe().release();

    buyer.until_booking_is(&booking, "confirmed").await;
    assert_eq!([site.jobs("seats-offered").await, site.jobs("booking-expired").await], [0, 0]);
}

#[sqlx::test(migrations = "../migrations")]
async fn late_money_gets_its_seats_back_if_they_could_be_sold_to_it_and_is_otherwise_refunded_in_full(db: PgPool) {
    let (site, season, _) = scene(db, 6).await;
    let season = season.online(json!({ "max_seats_per_customer": 2, "order_fee": 200 })).await;
    let (buyers, _worker) = (site.token_holders(4).await, site.worker_without_mail());
    let still_free = season.order_by(&buyers[0], &[0, 1], "card").await;
    let partly_sold = season.order_by(&buyers[1], &[2, 3], "card").await;
    let over_the_limit = season.order_by(&buyers[2], &[4], "card").await;
    expire_unknown_to_stripe(&site, 3).await;
    season.book(&buyers[2], &[3, 5]).await;

    for booking in [&still_free, &partly_sold, &over_the_limit] {
        site.pay_at_stripe(booking).await;
    }
    site.stripe().deliver_webhooks(Delivery::Repeated(2)).await;

    let restored = buyers[0].booking(&still_free).await;
    assert_eq!(
        (text(&restored["status"]), &restored["paid"], &restored["due"]),
        ("confirmed", &json!(6200), &json!(0))
    );
    buyers[3].order(season.order(&[1])).await.problem(409, "seat_taken");
    site.until_there_are(2, "refund where status = 'succeeded'").await;
    for (buyer, booking, total) in [(&buyers[1], &partly_sold, 6200), (&buyers[2], &over_the_limit, 3200)] {
        let now = buyer.booking(booking).await;
        assert_eq!(
            (text(&now["status"]), &now["paid"], site.at_stripe(booking).refunded),
            ("expired", &json!(0), total)
        );
    }
    assert_eq!([site.jobs("late-money").await, site.count("concern where kind = 'late_money'").await], [2, 2]);
    site.assert_sound();
}

#[sqlx::test(migrations = "../migrations")]
async fn money_for_an_order_that_still_has_its_seats_waits_for_none_of_a_sales_locks(db: PgPool) {
    let (site, season, buyer) = scene(db, 1).await;
    let booking = season.order_by(&buyer, &[0], "card").await;
    let mut sale = site.db.begin().await.unwrap();
    let lock = "select pg_advisory_xact_lock(customer_lock(performance_id, customer_id)) from booking";
    sqlx::query(lock).execute(&mut *sale).await.unwrap();

    site.pay_at_stripe(&booking).await;
    assert!(site.stripe().deliver_webhooks(Delivery::Repeated(2)).await.iter().all(|&status| status == 200));
    assert_eq!(buyer.booking(&booking).await["status"], "confirmed");
    sale.rollback().await.unwrap();
}

#[sqlx::test(migrations = "../migrations")]
async fn money_that_comes_after_the_performance_confirms_nothing_and_goes_back(db: PgPool) {
    let (site, season, buyer) = scene(db, 1).await;
    let booking = order_a_voucher(&site, &season, &buyer, 0).await;
    site.sql("update performance set starts_at = now() - interval '1 day'; update booking set pay_by = now()").await;
    site.stripe().pay_at_store(&site.session_of(&booking).await).unwrap();
    site.stripe().deliver_webhooks(Delivery::Repeated(2)).await;

    let now = buyer.booking(&booking).await;
    assert_eq!((text(&now["status"]), &now["paid"]), ("expired", &json!(0)));
    assert_eq!([site.jobs("late-money").await, site.count("refund where amount = 3000").await], [1, 1]);
    site.assert_sound();
}

#[sqlx::test(migrations = "../migrations")]
async fn a_site_whose_key_was_removed_expires_only_what_can_no_longer_be_paid(db: PgPool) {
    let (mut site, season, buyer) = scene(db, 4).await;
    let voucher = order_a_voucher(&site, &season, &buyer, 0).await;
    let by_card = season.order_by(&buyer, &[1], "card").await;
    let perhaps_a_voucher = season.order_by(&buyer, &[2], "konbini").await;
    site.stripe().set_down(true);
    buyer.order(season.order_paying(&[3], "card")).await;
    site.set("STRIPE_SECRET_KEY", "");
    site.sql("update booking set pay_by = now()").await;
    let _worker = site.worker_without_mail();
    site.until_there_are(1, "booking where status = 'expired'").await;

    for (unpaid, (wait, booking)) in (0..3).rev().zip([
        ("update checkout set created_at = created_at - interval '35 minutes'", by_card),
        ("update checkout set created_at = created_at - interval '4 days'", perhaps_a_voucher),
        ("update checkout set lapses_at = now() where status = 'voucher'", voucher),
    ]) {
        site.sql(wait).await;
        buyer.until_booking_is(&booking, "expired").await;
        assert_eq!(site.count("booking where status = 'awaiting_payment'").await, unpaid, "{wait}");
    }
    assert_eq!(site.count("concern where kind = 'difference'").await, 3);
    site.assert_sound();
}

#[sqlx::test(migrations = "../migrations")]
async fn a_konbini_voucher_keeps_the_seats_for_days_until_stripe_says_that_it_is_paid_or_has_lapsed(db: PgPool) {
    let (site, season, buyer) = scene(db, 3).await;
    let paid = order_a_voucher(&site, &season, &buyer, 0).await;
    let lapsed = order_a_voucher(&site, &season, &buyer, 1).await;
    let overdue = order_a_voucher(&site, &season, &buyer, 2).await;
    assert_eq!((text(&paid["status"]), &paid["paid"]), ("awaiting_payment", &json!(0)));
    assert_eq!(site.count("booking where pay_by > now() + interval '71 hours'").await, 3);
    assert_eq!(site.jobs("voucher-issued").await, 3);

    site.stripe().pay_at_store(&site.session_of(&paid).await).unwrap();
    site.stripe().lapse(&site.session_of(&lapsed).await).unwrap();
    site.stripe().deliver_webhooks(Delivery::Reversed).await;
    assert_eq!(buyer.booking(&paid).await["status"], "confirmed");
    assert_eq!(site.count("payment where tender = 'konbini'").await, 1);
    assert_eq!(site.count("checkout where status = 'closed'").await, 1);

    site.sql("update booking set pay_by = now() + interval '23 hours' where pay_by is not null").await;
    let _worker = site.worker_without_mail();
    site.until_there_are(2, "job where key like 'payment-reminder.%'").await;
    site.pass_minutes(24 * 60).await;
    buyer.until_booking_is(&lapsed, "expired").await;
    site.until_there_are(1, "checkout where status = 'voucher' and check_at > now() + interval '11 seconds'").await;
    assert_eq!(buyer.booking(&overdue).await["status"], "awaiting_payment");

    site.stripe().lapse(&site.session_of(&overdue).await).unwrap();
    site.stripe().deliver_webhooks(Delivery::InOrder).await;
    buyer.until_booking_is(&overdue, "expired").await;
    site.assert_sound();
}

#[sqlx::test(migrations = "../migrations")]
async fn a_voucher_bars_cancelling_and_paying_online_but_not_the_door_or_the_desk(db: PgPool) {
    let (site, season, _) = scene(db, 2).await;
    let aki = site.customer("aki").await;
    let [switched, paid_twice] =
        [order_a_voucher(&site, &season, &aki, 0).await, order_a_voucher(&site, &season, &aki, 1).await];
    let page = format!("/bookings/{}", text(&switched["id"]));

    let refusal = aki.delete(&format!("/api/v1{page}")).await;
    refusal.says("cannot be withdrawn");
    refusal.problem(409, "payment_pending");
    aki.pay_by(&switched, "card").await.problem(409, "payment_pending");
    assert_eq!(aki.pay_by(&switched, "konbini").await.expect(200).json()["checkout_url"], switched["checkout_url"]);
    let shown = aki.get(&page).await;
    shown.says("cannot be withdrawn");
    assert!(!shown.text.contains("Give up this order") && !shown.text.contains(r#"value="card""#));
    assert_eq!(aki.get(&format!("{page}/cancel")).await.redirect(), page);

    assert_eq!(aki.pay_by(&switched, "door").await.expect(200).json()["status"], "confirmed");
    assert_eq!(season.take_cash(&paid_twice).await["status"], "confirmed");
    for booking in [&switched, &paid_twice] {
        site.stripe().pay_at_store(&site.session_of(booking).await).unwrap();
    }
    site.stripe().deliver_webhooks(Delivery::InOrder).await;
    assert_eq!([site.count("booking, balance(id) where paid = 3000").await, site.count("refund").await], [2, 1]);
    site.assert_sound();
}

#[sqlx::test(migrations = "../migrations")]
async fn konbini_is_not_offered_too_near_the_start(db: PgPool) {
    let (site, season, buyer) = scene(db, 1).await;
    let soon = season.online(json!({ "starts_at": evening(2) })).await;
    assert_eq!(
        buyer.order(soon.order_paying(&[0], "konbini")).await.problem(422, "invalid")["field"],
        "payment_method"
    );
    let by_card = soon.order_by(&buyer, &[0], "card").await;
    buyer.pay_by(&by_card, "konbini").await.problem(422, "invalid");
    assert_eq!(site.at_stripe(&by_card).payable, 1);
}
