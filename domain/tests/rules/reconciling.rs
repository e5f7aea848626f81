//! The daily comparison with Stripe mends what it can, and lists the rest.

use futures::try_join;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use stripe_stand_in::{Endpoint, Fault, RefundStatus, Verdict};
use ticketing::{
    payments::{concerns, reconcile},
    pricing::Method,
};

use crate::money_scene::Paying;

#[sqlx::test(migrations = "../../migrations")]
async fn it_runs_once_a_day_and_again_after_a_failure(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    site.paid_order(&[1]).await;
    site.stripe.set_down(true);
    site.payments.reconcile_if_due().await.unwrap_err();
    assert_eq!(reconcile::last_run(&site.db).await.unwrap(), None);

    site.stripe.set_down(false);
    for (wait, runs) in [
        ("update reconciling set due_at = due_at - interval '30 minutes'", 1),
        ("update reconciling set due_at = due_at - interval '23 hours'", 0),
        ("update reconciling set due_at = due_at - interval '1 hour'", 1),
    ] {
        site.sql(wait).await;
        let (one, other) = try_join!(site.payments.reconcile_if_due(), site.payments.reconcile_if_due()).unwrap();
        assert_eq!(u8::from(one) + u8::from(other), runs, "{wait}");
    }
    assert!(reconcile::last_run(&site.db).await.unwrap().is_some());
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn what_webhooks_missed_is_recorded_and_what_is_in_flight_is_left(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let (_, failed, _) = site.paid_order(&[1]).await;
    site.pay_back(failed.id, 1000, None).await.unwrap();
    site.send_refunds().await;
    site.stripe.set_refund(&site.last_refund(), RefundStatus::Failed).unwrap();

    let (_, unheard) = site.card_order(&[2], "").await;
    let session = site.start_paying(&unheard, Method::Card).await.unwrap().unwrap();
    site.stripe.pay(&session).unwrap();
    // More than a page of them.
    for _ in 0..101 {
        let refund = site.stripe.refund_in_dashboard(&session, 1).unwrap();
        site.stripe.set_refund(&refund, RefundStatus::Failed).unwrap();
    }
    site.stripe.refund_in_dashboard(&session, 2000).unwrap();

    let (_, disputed, session) = site.paid_order(&[3]).await;
    let dispute = site.stripe.dispute(&session).unwrap();
    let (_, unsent, _) = site.paid_order(&[4]).await;
    site.pay_back(unsent.id, 500, None).await.unwrap();
    let (_, unpaid) = site.card_order(&[5], "").await;
    site.stripe.decline(&site.start_paying(&unpaid, Method::Card).await.unwrap().unwrap()).unwrap();

    site.reconcile().await;
    assert_eq!(site.open_concerns().await, [("dispute", 6000), ("outside_refund", 2000), ("refund_failed", 1000)]);
    assert_eq!([site.balance(&unheard).await, site.balance(&disputed).await], [[4000, 4000, 0], [6000, 0, 6000]]);

    site.stripe.close_dispute(&dispute, Verdict::Won).unwrap();
    site.reconcile().await;
    assert_eq!(site.balance(&disputed).await, [6000, 6000, 0]);
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn one_error_holds_up_no_other_and_foreign_money_is_looked_into_once(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let site = Paying::new(options).await;
    site.paid_order(&[1]).await;
    for seat in [2, 3] {
        let (_, booking) = site.card_order(&[seat], "").await;
        site.stripe.pay(&site.start_paying(&booking, Method::Card).await.unwrap().unwrap()).unwrap();
    }
    site.sql("delete from checkout where status = 'open'").await;

    site.stripe.fault(Endpoint::RetrievePaymentIntent, Fault::Fail(503), 1);
    site.payments.reconcile_if_due().await.unwrap_err();
    assert_eq!(site.open_concerns().await, [("stray_money", 6000)]);
    assert_eq!(reconcile::last_run(&site.db).await.unwrap(), None);

    site.reconcile().await;
    assert_eq!(site.open_concerns().await, [("stray_money", 6000); 2]);
    let calls = site.stripe.calls(Endpoint::RetrievePaymentIntent);
    site.reconcile().await;
    assert_eq!(site.stripe.calls(Endpoint::RetrievePaymentIntent), calls);
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_kind_of_difference_is_listed_once(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let (_, booking, _) = site.paid_order(&[1]).await;
    site.pay_back(booking.id, 1000, None).await.unwrap();
    site.send_refunds().await;
    site.paid_order(&[7]).await;
    site.sql(
        "update payment set amount = 6001 where amount = 6000;
         update payment set payment_intent = 'pi_unknown' where amount = 3000;
         update refund set amount = 999;
         insert into refund (id, booking_id, payment_id, tender, amount, status, provider_id)
         select gen_random_uuid(), booking_id, id, tender, 70, 'succeeded', 're_unknown' from payment where amount = 3000;
         insert into dispute (provider_id, payment_id, amount, status, created_at)
         select 'du_unknown', id, 80, 'open', now() - interval '90 days' from payment where amount = 3000",
    )
    .await;

    site.reconcile().await;
    site.reconcile().await;
    let open = concerns::list(&site.db, site.operator, 0).await.unwrap().items;
    let mut found = Vec::from_iter(open.iter().map(|each| (each.detail.as_ref().unwrap().id(), each.amount.minor)));
    found.sort();
    assert_eq!(
        found,
        [
            ("difference-in-amount", 1000),
            ("difference-in-amount", 6000),
            ("difference-only-here", 70),
            ("difference-only-here", 80),
            ("difference-only-here", 3000),
            ("difference-only-there", 3000),
        ]
    );
    site.db.close().await;
}
