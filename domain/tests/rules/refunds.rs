//! Money goes back once, and to the yen, whatever Stripe does meanwhile.

use base::{Error, error::Refusal};
use futures::{future::join_all, join};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use stripe_stand_in::{Endpoint, Fault, RefundStatus, Verdict};
use ticketing::{
    box_office,
    box_office::Move,
    ledger::Tender,
    orders::Which,
    payments::{
        concerns,
        desk::many::Unpaid,
        progress,
        progress::{Forecast, Sum},
    },
    pricing::{Method, RefundTerms, Tariff},
};

use crate::{
    money_scene::Paying,
    scene::{Scene, plan, refusal},
    staff_scene::ticket_ids,
};

#[sqlx::test(migrations = "../../migrations")]
async fn a_refund_whose_answer_was_lost_is_found_and_not_made_again(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let faults = [Fault::DropAnswer, Fault::DoThenFail, Fault::Fail(503), Fault::FailAndRemember];
    for (seat, fault) in (1..).zip(faults) {
        let (_, booking, session) = site.paid_order(&[seat]).await;
        // A part, so that Stripe would have room for a second.
        site.pay_back(booking.id, 1000, None).await.unwrap();
        site.stripe.fault(Endpoint::CreateRefund, fault, 1);
        site.send_refunds().await;
        assert_eq!(site.count("refund where status = 'requested'").await, 1);

        site.stripe.forget_idempotency_keys();
        site.send_refunds().await;
        assert_eq!(site.refunded(&session), (1, 1000));
        assert_eq!(site.count("refund where status <> 'succeeded'").await, 0);
    }
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_refund_whose_key_only_replays_a_failure_gets_another(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    // The second key's refund is made, and answered with a 500 too.
    let (_, booking, session) = site.paid_order(&[1]).await;
    site.pay_back(booking.id, 1000, None).await.unwrap();
    site.stripe.fault(Endpoint::CreateRefund, Fault::FailAndRemember, 1);
    for _ in 0..2 {
        site.send_refunds().await;
        assert_eq!(site.refunded(&session), (0, 0));
    }
    site.stripe.fault(Endpoint::CreateRefund, Fault::DoThenFail, 1);
    for _ in 0..2 {
        site.send_refunds().await;
        assert_eq!(site.refunded(&session), (1, 1000));
    }
    assert_eq!(site.count("refund where status <> 'succeeded'").await, 0);
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn two_staff_and_two_workers_make_one_refund(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let (_, booking, cancelled) = site.paid_order(&[1, 2]).await;
    let tickets = ticket_ids(&booking);
    let cancel = || box_office::cancel(&site.db, site.operator, booking.id, &tickets[..1], None, false);
    let (first, second) = join!(cancel(), cancel());
    assert_eq!(first.unwrap().tickets.len() + second.unwrap().tickets.len(), 1);

    let (_, booking, refunded) = site.paid_order(&[3]).await;
    let (first, second) = join!(site.pay_back(booking.id, 6000, None), site.pay_back(booking.id, 6000, None));
    assert_ne!(first.is_ok(), second.is_ok());
    assert_eq!(refusal(first.and(second)), Refusal::OverRefund);

    let (first, second) = join!(site.payments.send_refunds(), site.payments.send_refunds());
    assert!(first.unwrap() | second.unwrap());
    assert_eq!([site.refunded(&cancelled), site.refunded(&refunded)], [(1, 6000); 2]);
    assert_eq!(site.stripe.calls(Endpoint::CreateRefund), 2);
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_refund_that_fails_later_is_owed_and_is_not_sent_again(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let (aki, booking, _) = site.paid_order(&[1]).await;
    site.cancel(aki, &booking, Which::All).await.unwrap();
    site.stripe.start_refunds_as(RefundStatus::Pending);
    site.send_refunds().await;
    assert_eq!(site.count("refund where status = 'pending'").await, 1);
    let refund = site.last_refund();
    site.stripe.set_refund(&refund, RefundStatus::Succeeded).unwrap();
    site.send_refunds().await;
    assert_eq!(site.count("refund where status = 'succeeded'").await, 1);

    site.stripe.set_refund(&refund, RefundStatus::Failed).unwrap();
    for looked in join_all([(); 3].map(|()| site.payments.look_at_refund(&refund))).await {
        looked.unwrap();
    }
    site.send_refunds().await;
    assert_eq!(site.balance(&booking).await, [0, 6000, -6000]);
    assert_eq!(site.open_concerns().await, [("refund_failed", 6000)]);
    assert_eq!(site.stripe.calls(Endpoint::CreateRefund), 1);

    let concern = concerns::list(&site.db, site.operator, 0).await.unwrap().items.remove(0);
    assert!(concern.is_owed);
    assert!(matches!(concerns::resolve(&site.db, site.operator, concern.id).await, Err(Error::Stale(_))));
    site.pay_back(booking.id, 2000, Some(Tender::Cash)).await.unwrap();
    site.send_refunds().await;
    assert_eq!(site.balance(&booking).await, [0, 4000, -4000]);
    assert_eq!(site.open_concerns().await, [("refund_failed", 4000)]);
    assert_eq!(site.stripe.calls(Endpoint::CreateRefund), 1, "staff say how the rest goes back too");
    site.pay_back(booking.id, 4000, Some(Tender::Transfer)).await.unwrap();
    assert_eq!(site.open_concerns().await, []);
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_dashboard_refund_is_entered_once_even_before_its_payment(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let (aki, booking) = site.card_order(&[1], "").await;
    let session = site.start_paying(&booking, Method::Card).await.unwrap().unwrap();
    site.stripe.pay(&session).unwrap();
    let refund = site.stripe.refund_in_dashboard(&session, 1500).unwrap();
    site.payments.look_at_refund(&refund).await.unwrap();
    assert_eq!(site.balance(&booking).await, [6000, 0, 6000]);

    site.return_from_paying(&booking).await.unwrap();
    site.send_refunds().await;
    assert_eq!(site.balance(&booking).await, [4500, 4500, 0]);
    site.payments.look_at_refund(&refund).await.unwrap();
    assert_eq!(site.open_concerns().await, [("outside_refund", 1500)]);

    let id = concerns::list(&site.db, site.operator, 0).await.unwrap().items[0].id;
    assert!(matches!(concerns::resolve(&site.db, aki, id).await, Err(Error::Forbidden)));
    assert!(concerns::resolve(&site.db, site.operator, id).await.unwrap());
    assert!(!concerns::resolve(&site.db, site.operator, id).await.unwrap());
    site.cancel(aki, &booking, Which::All).await.unwrap();
    site.send_refunds().await;
    assert_eq!(site.refunded(&session), (2, 6000));
    assert_eq!(site.open_concerns().await, []);
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_dashboard_refund_that_overtakes_ours_takes_its_place(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    for (seat, outside, is_heard_first) in [(1, 6000, true), (2, 6000, false), (3, 2000, true)] {
        let (aki, booking, session) = site.paid_order(&[seat]).await;
        site.cancel(aki, &booking, Which::All).await.unwrap();
        let refund = site.stripe.refund_in_dashboard(&session, outside).unwrap();
        if is_heard_first {
            site.payments.look_at_refund(&refund).await.unwrap();
        }
        site.send_refunds().await;
        assert_eq!((site.balance(&booking).await, site.refunded(&session).1), ([0, 0, 0], 6000));
    }
    assert_eq!(site.open_concerns().await, [2000, 6000, 6000].map(|yen| ("outside_refund", yen)));
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_dashboard_refund_follows_a_payment_into_a_second_booking(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let later = site.another_date().await;
    let (_, booking, session) = site.paid_order(&[1, 2]).await;
    let one = Move { tickets: ticket_ids(&booking)[..1].into(), ..later.move_of(&booking, &[1]) };
    let moved = later.reseat(one).await.unwrap();

    let refund = site.stripe.refund_in_dashboard(&session, 8000).unwrap();
    site.payments.look_at_refund(&refund).await.unwrap();
    assert_eq!([site.balance(&booking).await, site.balance(&moved).await], [[0, 0, 0], [4000, 4000, 0]]);

    site.stripe.set_refund(&refund, RefundStatus::Failed).unwrap();
    site.payments.look_at_refund(&refund).await.unwrap();
    assert_eq!(
        site.open_concerns().await,
        [("outside_refund", 8000), ("refund_failed", 2000), ("refund_failed", 6000)]
    );
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_dispute_takes_the_money_until_it_is_won(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    for (seat, verdict, refunded) in [(1, Verdict::Lost, 0), (2, Verdict::Won, 6000)] {
        let (aki, booking, session) = site.paid_order(&[seat]).await;
        let dispute = site.stripe.dispute(&session).unwrap();
        let look = || site.payments.look_at_dispute(&dispute);
        futures::try_join!(look(), look()).unwrap();
        assert_eq!(site.balance(&booking).await, [6000, 0, 6000]);
        let unpaid = Unpaid::of(&site.db, site.operator, site.performance.id).await.unwrap();
        assert_eq!(unpaid.0, [], "marked as paid with the rest, it would be refunded once it is won");
        let id = concerns::list(&site.db, site.operator, 0).await.unwrap().items.pop().unwrap().id;
        assert!(concerns::resolve(&site.db, site.operator, id).await.unwrap());

        site.cancel(aki, &booking, Which::All).await.unwrap();
        site.stripe.close_dispute(&dispute, verdict).unwrap();
        futures::try_join!(look(), look()).unwrap();
        site.send_refunds().await;
        assert_eq!((site.balance(&booking).await, site.refunded(&session).1), ([0, 0, 0], refunded));
    }
    assert_eq!(site.open_concerns().await, [("dispute", 6000); 2]);
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_disputed_ticket_on_another_date_is_not_marked_as_paid_with_the_rest(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let site = Paying::new(options).await;
    let (later, (_, booking, session)) = (site.another_date().await, site.paid_order(&[1, 2]).await);
    site.payments.look_at_dispute(&site.stripe.dispute(&session).unwrap()).await.unwrap();

    let moved = site.reseat(Move { tickets: vec![booking.tickets[0].id], ..later.move_of(&booking, &[3]) }).await;

    assert_eq!(moved.unwrap().due().minor, 6000);
    assert_eq!(Unpaid::of(&site.db, site.operator, later.performance.id).await.unwrap().0, []);
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_dispute_is_shown_again_at_each_stage_and_can_be_won_on_appeal(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let (_, booking, session) = site.paid_order(&[1]).await;
    let dispute = site.stripe.dispute(&session).unwrap();
    let is_news = async |paid: i64| {
        site.payments.look_at_dispute(&dispute).await.unwrap();
        assert_eq!(site.balance(&booking).await[1], paid);
        let open = concerns::list(&site.db, site.operator, 0).await.unwrap().items;
        assert!(concerns::resolve(&site.db, site.operator, open[0].id).await.unwrap());
        site.payments.look_at_dispute(&dispute).await.unwrap();
        assert_eq!(site.open_concerns().await, []);
    };
    is_news(0).await;
    for verdict in [Verdict::Lost, Verdict::Prevented] {
        site.stripe.appeal_dispute(&dispute).unwrap();
        is_news(0).await;
        site.stripe.close_dispute(&dispute, verdict).unwrap();
        is_news(0).await;
    }

    // An answer from before the verdict comes last.
    site.stripe.appeal_dispute(&dispute).unwrap();
    site.stripe.fault(Endpoint::RetrieveDispute, Fault::HoldAfter, 1);
    let (overtaken, ()) = join!(site.payments.look_at_dispute(&dispute), async {
        site.stripe.until_held(1).await;
        site.stripe.close_dispute(&dispute, Verdict::Won).unwrap();
        is_news(6000).await;
        site.stripe.release();
    });
    overtaken.unwrap();
    assert_eq!(site.balance(&booking).await, [6000, 6000, 0]);
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn winning_a_dispute_leaves_a_ticket_sold_without_refunds_to_staff(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    for (seat, refunds) in [(1, RefundTerms::Nothing), (2, RefundTerms::LessFee(500))] {
        site.with_tariff(Tariff { refunds, ..Tariff::default() }).await;
        let (aki, booking, session) = site.paid_order(&[seat]).await;
        let dispute = site.stripe.dispute(&session).unwrap();
        site.payments.look_at_dispute(&dispute).await.unwrap();
        site.cancel(aki, &booking, Which::All).await.unwrap();
        site.stripe.close_dispute(&dispute, Verdict::Won).unwrap();
        site.payments.look_at_dispute(&dispute).await.unwrap();
        site.send_refunds().await;
        assert_eq!((site.balance(&booking).await, site.refunded(&session)), ([6000, 6000, 0], (0, 0)));
        let open = concerns::list(&site.db, site.operator, 0).await.unwrap().items;
        let kept = open.iter().rfind(|each| each.detail.as_ref().unwrap().id() == "dispute-won-and-kept").unwrap();
        assert_eq!((kept.booking.as_ref().unwrap().0, kept.amount.minor, kept.is_owed), (booking.id, 6000, false));

        site.pay_back(booking.id, 5500, None).await.unwrap();
        assert_eq!(site.balance(&booking).await, [500, 500, 0]);
    }
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_refunds_of_three_tickets_with_a_code_add_up_to_what_was_paid(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    site.add_code("SPRING", 1000).await;
    let (aki, booking) = site.card_order(&[1, 2, 3], "SPRING").await;
    let session = site.pay_by_card(&booking).await;
    let mut sums = Vec::new();
    for ticket in ticket_ids(&booking) {
        site.cancel(aki, &booking, Which::One(ticket)).await.unwrap();
        site.send_refunds().await;
        sums.push(site.refunded(&session).1);
    }
    assert_eq!((sums, site.stripe.totals(&session).taken), (vec![5667, 11_334, 17_000], 17_000));
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_exchange_makes_the_difference_due_and_then_refunds_it(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let (_, booking, first) = site.paid_order(&[7]).await;
    site.reseat(Move { reprice: true, ..site.move_of(&booking, &[1]) }).await.unwrap();
    assert_eq!(site.balance(&booking).await, [6000, 3000, 3000]);
    let second = site.pay_by_card(&booking).await;
    assert_eq!(site.balance(&booking).await, [6000, 6000, 0]);

    site.reseat(Move { reprice: true, ..site.move_of(&booking, &[8]) }).await.unwrap();
    site.send_refunds().await;
    assert_eq!(site.balance(&booking).await, [3000, 3000, 0]);
    assert_eq!([site.refunded(&first), site.refunded(&second)], [(0, 0), (1, 3000)]);
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_booking_is_refunded_by_the_terms_that_it_was_sold_on(_: PgPoolOptions, options: PgConnectOptions) {
    let site = Paying::new(options).await;
    let terms = [(RefundTerms::Full, 12_000), (RefundTerms::LessFee(500), 11_000), (RefundTerms::Nothing, 0)];
    let mut orders = Vec::new();
    for (seat, (refunds, back)) in [1, 3, 5].into_iter().zip(terms) {
        site.with_tariff(Tariff { refunds, ..Tariff::default() }).await;
        orders.push((site.paid_order(&[seat, seat + 1]).await, back));
    }
    site.with_tariff(Tariff { refunds: RefundTerms::LessFee(2000), ..Tariff::default() }).await;
    for ((customer, booking, session), back) in orders {
        site.cancel(customer, &booking, Which::All).await.unwrap();
        site.send_refunds().await;
        assert_eq!(
            (site.refunded(&session).1, site.balance(&booking).await),
            (back, [12_000 - back, 12_000 - back, 0])
        );
    }
    site.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_cancelled_performance_refunds_each_once_though_the_worker_stops(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let site = Paying::on(Scene::with_plan(options, &plan(&"SSSSSSSS\n".repeat(8))).await).await;
    let (seats, id) = (Vec::from_iter(1..=60), site.performance.id);
    let orders = join_all(seats.chunks(1).map(|seat| site.paid_order(seat))).await;
    let at_the_desk = site.sell("Ben", &[61, 62]).await.unwrap();
    site.take_cash(at_the_desk.id, 7000).await.unwrap();
    site.card_order(&[63], "").await;
    let (online, by_hand) = (Sum { count: 60, amount: 360_000 }, Sum { count: 1, amount: 7000 });
    assert_eq!(progress::forecast(&site.db, site.operator, id).await.unwrap(), Forecast { online, by_hand });

    site.cancel_performance().await.unwrap();
    assert_eq!(progress::of(&site.db, site.operator, id).await.unwrap().unsent, online);
    while site.stripe.refunds().len() < 30 {
        assert!(site.payments.send_refunds().await.unwrap());
    }
    site.stripe.fault(Endpoint::CreateRefund, Fault::HoldAfter, 3);
    tokio::select! {
        sent = site.payments.send_refunds() => panic!("it was to be held: {sent:?}"),
        () = site.stripe.until_held(3) => {}
    }
    site.stripe.release();
    site.send_refunds().await;

    assert!(orders.iter().all(|(.., session)| site.refunded(session) == (1, 6000)));
    assert_eq!(site.stripe.rate_limited(), 0);
    let progress = progress::of(&site.db, site.operator, id).await.unwrap();
    assert_eq!((progress.done, progress.owed), (online, by_hand));
    assert_eq!(progress::owed(&site.db, site.operator, id, 0).await.unwrap().items[0].id, at_the_desk.id);
    site.finish().await;
}
