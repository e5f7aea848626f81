//! Rules 1, 4 and 9 under parallel requests: one winner, no deadlock, and no needless waiting.

use base::error::Refusal;
use futures::{FutureExt, future::join_all, join};
use site::publishing;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    orders::{Order, Which, book},
    programme::Status,
};

use crate::scene::{Scene, refusal, taken};

#[sqlx::test(migrations = "../../migrations")]
async fn of_200_customers_for_one_seat_199_are_told_which_seat_went(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let crowd: [_; 200] = scene.customers().await;

    let results = scene.at_once(crowd.iter().map(|&customer| scene.book(customer, &[1]))).await;

    let lost: Vec<_> = results.into_iter().filter(Result::is_err).map(taken).collect();
    assert_eq!(lost, vec![scene.seats(&[1]); 199]);
    for table in ["booking", "ticket", "idempotency_key", "job"] {
        assert_eq!(scene.count(table).await, 1, "{table}");
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn of_many_who_hold_one_seat_at_once_one_has_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let crowd: [_; 10] = scene.customers().await;

    let results = scene.at_once(crowd.iter().map(|&customer| scene.hold(customer, &[1]))).await;

    let winner = crowd[results.iter().position(Result::is_ok).unwrap()];
    assert_eq!(results.into_iter().filter(Result::is_err).map(taken).count(), 9);
    scene.book(winner, &[1]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn seats_1_2_against_2_1_go_to_one_customer_without_deadlock(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;

    for _ in 0..10 {
        let results = scene.at_once([scene.book(aki, &[1, 2]), scene.book(ben, &[2, 1])]).await;
        let (mut won, lost): (Vec<_>, Vec<_>) = results.into_iter().partition(Result::is_ok);
        assert_eq!(lost.into_iter().map(taken).collect::<Vec<_>>(), [scene.seats(&[1, 2])]);

        let booking = won.remove(0).unwrap();
        let owner = if booking.customer == Some(aki.id) { aki } else { ben };
        scene.cancel(owner, &booking, Which::All).await.unwrap();
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn two_customers_swap_lapsed_holds_without_deadlock(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;

    for _ in 0..10 {
        scene.hold(aki, &[1, 2]).await.unwrap();
        scene.hold(ben, &[3, 4]).await.unwrap();
        scene.pass_minutes(21).await;

        let results = scene.at_once([scene.hold(aki, &[3, 4]), scene.hold(ben, &[1, 2])]).await;
        assert!(results.iter().all(Result::is_ok), "{results:?}");
        assert_eq!(scene.map().await, "hhhh....");
        scene.pass_minutes(21).await;
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn customers_on_different_seats_do_not_wait_for_each_other(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    let gate = scene.stall_commit_of(aki).await;

    let (stalled, ()) = join!(scene.book(aki, &[1]), async {
        scene.until_waiting(1).await;
        scene.hold(ben, &[2, 3]).await.unwrap();
        let booking = scene.book(ben, &[2, 3]).await.unwrap();
        scene.cancel(ben, &booking, Which::One(booking.tickets[1].id)).await.unwrap();
        assert_eq!(scene.map().await, ".B......", "the first booking is still in flight");
        gate.open().await;
    });

    stalled.unwrap();
    assert_eq!(scene.map().await, "BB......");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_pause_waits_for_the_booking_in_flight_and_keeps_the_next_one_out(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    let gate = scene.stall_commit_of(aki).await;
    let pause =
        publishing::set_status(&scene.db, &scene.links, scene.operator, scene.performance.id, None, Status::Paused);

    let (in_flight, paused, next, ()) = join!(
        scene.book(aki, &[1]),
        scene.until_waiting(1).then(|()| pause),
        scene.until_waiting(2).then(|()| scene.book(ben, &[2])),
        scene.until_waiting(3).then(|()| gate.open()),
    );

    in_flight.unwrap();
    paused.unwrap();
    assert_eq!(refusal(next), Refusal::NotOnSale);
    assert_eq!(scene.map().await, "B.......");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn no_booking_lands_after_a_pause_that_it_raced(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let crowd: [_; 8] = scene.customers().await;
    let scene = &scene;

    let bookings =
        (crowd.into_iter().zip(1..)).map(|(customer, seat)| async move { scene.book(customer, &[seat]).await });
    let (results, at_the_pause) = join!(join_all(bookings), async {
        publishing::set_status(&scene.db, &scene.links, scene.operator, scene.performance.id, None, Status::Paused)
            .await
            .unwrap();
        scene.count("ticket").await
    });

    let refusals: Vec<_> = results.into_iter().filter(Result::is_err).map(refusal).collect();
    assert_eq!(refusals, vec![Refusal::NotOnSale; 8 - at_the_pause as usize]);
    assert_eq!(scene.count("ticket").await, at_the_pause);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn seats_are_locked_by_id_in_whatever_order_they_are_named(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;

    let (blocked, locked_early) = scene.at_locked_seat(1, scene.block(&[2, 1])).await;

    blocked.unwrap();
    assert_eq!(locked_early, 0);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn customers_who_chose_the_same_key_do_not_wait_for_each_other(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    let (gate, first) = (scene.stall_commit_of(aki).await, scene.order(&[1]));
    let second = Order { key: first.key.clone(), ..scene.order(&[2]) };

    let (stalled, ()) = join!(book(&scene.db, aki, &first), async {
        scene.until_waiting(1).await;
        book(&scene.db, ben, &second).await.unwrap();
        gate.open().await;
    });

    stalled.unwrap();
    scene.finish().await;
}
