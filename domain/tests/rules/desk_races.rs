//! Rule 9 at the desk: sales and moves against customers, the inventory and each other.

use base::error::Refusal;
use futures::{FutureExt, join};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{box_office, orders::Which};

use crate::{
    scene::{Scene, invalid_field, refusal, taken},
    staff_scene::contact,
};

#[sqlx::test(migrations = "../../migrations")]
async fn the_desk_and_a_customer_never_share_a_seat(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;

    let (sold, booked) = scene.in_turn(scene.sell("Ben", &[1]), scene.book(aki, &[1, 2])).await;
    sold.unwrap();
    assert_eq!(taken(booked), scene.seats(&[1]));

    let (booked, sold) = scene.in_turn(scene.book(aki, &[3]), scene.sell("Ben", &[3, 4])).await;
    booked.unwrap();
    assert_eq!(taken(sold), scene.seats(&[3]));

    let (held, sold) = scene.in_turn(scene.hold(aki, &[5]), scene.sell("Ben", &[5])).await;
    held.unwrap();
    assert_eq!(taken(sold), scene.seats(&[5]));
    assert_eq!(scene.map().await, "B.B.h...");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sale_sent_four_times_at_once_is_one_booking(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let sale = scene.sale(contact("Ben", "ben@example.com"), &[1, 2]);

    let receipts = scene.at_once([(); 4].map(|()| box_office::sell(&scene.db, scene.operator, &sale))).await;

    let receipts: Vec<_> = receipts.into_iter().map(Result::unwrap).collect();
    assert!(receipts.iter().all(|receipt| receipt.booking.id == receipts[0].booking.id));
    assert_eq!(receipts.iter().filter(|receipt| receipt.replayed).count(), 3);
    assert_eq!(scene.count("job").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_move_and_a_booking_of_its_target_go_to_whichever_came_first(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let ben = scene.sell("Ben", &[1]).await.unwrap();

    let (booked, moved) = scene.in_turn(scene.book(aki, &[2]), scene.reseat(scene.move_of(&ben, &[2]))).await;
    booked.unwrap();
    assert_eq!(taken(moved), scene.seats(&[2]));
    assert_eq!(scene.map().await, "BB......");

    let (moved, booked) = scene.in_turn(scene.reseat(scene.move_of(&ben, &[3])), scene.book(aki, &[3])).await;
    moved.unwrap();
    assert_eq!(taken(booked), scene.seats(&[3]));
    assert_eq!(scene.map().await, ".BB.....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn opposite_moves_between_two_dates_do_not_deadlock(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let [aki] = scene.customers().await;
    let (there, back) = (scene.book(aki, &[1]).await.unwrap(), later.book(aki, &[2]).await.unwrap());

    for _ in 0..5 {
        let swap = [later.move_of(&there, &[2]), scene.move_of(&back, &[1])];
        let results = scene.at_once(swap.map(|order| scene.reseat(order))).await;
        let lost: Vec<_> = results.into_iter().map(taken).collect();
        assert_eq!(lost, [scene.seats(&[2]), scene.seats(&[1])]);
    }
    let cross = [later.move_of(&there, &[3]), scene.move_of(&back, &[3])];
    for moved in scene.at_once(cross.map(|order| scene.reseat(order))).await {
        moved.unwrap();
    }
    assert_eq!([scene.map().await, later.map().await], ["..B....."; 2]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_move_never_leaves_a_ticket_on_a_cancelled_date(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (second, third) = (scene.another_date().await, scene.another_date().await);
    let ben = scene.sell("Ben", &[1]).await.unwrap();

    let (ended, moved) = scene.in_turn(second.cancel_performance(), scene.reseat(second.move_of(&ben, &[1]))).await;
    ended.unwrap();
    assert_eq!(refusal(moved), Refusal::NotOnSale);

    let (moved, ended) = scene.in_turn(scene.reseat(third.move_of(&ben, &[1])), third.cancel_performance()).await;
    moved.and(ended).unwrap();
    assert_eq!(scene.count("ticket where cancelled_at is null").await, 0);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_move_never_lands_on_a_seat_that_was_just_blocked_or_removed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[1]).await.unwrap();
    let move_to = |seat| scene.reseat(scene.move_of(&ben, &[seat]));

    assert_eq!(refusal(scene.in_turn(scene.block(&[2]), move_to(2)).await.1), Refusal::SeatBlocked);
    assert_eq!(invalid_field(scene.in_turn(scene.remove(&[3]), move_to(3)).await.1), "seat_ids");
    assert_eq!(refusal(scene.in_turn(move_to(4), scene.remove(&[4])).await.1), Refusal::SeatsSold);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_cancellation_frees_the_seat_that_the_ticket_has_by_then(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let (first, second) = (scene.book(aki, &[1]).await.unwrap(), scene.book(aki, &[2]).await.unwrap());

    let (moved, cancelled) =
        scene.in_turn(scene.reseat(scene.move_of(&first, &[3])), scene.cancel(aki, &first, Which::All)).await;
    moved.and(cancelled).unwrap();

    let (cancelled, moved) =
        scene.in_turn(scene.cancel(aki, &second, Which::All), scene.reseat(scene.move_of(&second, &[4]))).await;
    cancelled.unwrap();
    assert_eq!(invalid_field(moved), "tickets");
    assert_eq!(scene.map().await, "........");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_move_to_another_date_counts_against_the_customers_limit_there(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await.with_limit(1).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1]).await.unwrap();

    let (booked, moved) = scene.in_turn(later.book(aki, &[2]), scene.reseat(later.move_of(&booking, &[1]))).await;

    booked.unwrap();
    assert_eq!(refusal(moved), Refusal::LimitExceeded);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_move_locks_its_old_and_new_seats_in_one_order(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ben = scene.sell("Ben", &[2]).await.unwrap();

    let (moved, locked_early) = scene.at_locked_seat(1, scene.reseat(scene.move_of(&ben, &[1]))).await;

    moved.unwrap();
    assert_eq!(locked_early, 0);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_move_locks_its_two_dates_in_the_order_that_a_change_of_plan_does(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let [aki] = scene.customers().await;
    let ben = later.sell("Ben", &[1]).await.unwrap();
    let gate = scene.stall_commit_of(aki).await;

    // The change of plan is next in line for the first date, and will then want the second.
    let (booked, removed, moved, ()) = join!(
        Box::pin(scene.book(aki, &[2])),
        Box::pin(scene.until_waiting(1).then(|()| scene.remove(&[8]))),
        Box::pin(scene.until_waiting(2).then(|()| scene.reseat(scene.move_of(&ben, &[1])))),
        scene.until_waiting(3).then(|()| gate.open()),
    );

    booked.and(removed).and(moved).unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sale_just_behind_a_performances_cancellation_is_refused(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;

    let (ended, sold) = scene.in_turn(scene.cancel_performance(), scene.sell("Ben", &[1])).await;

    ended.unwrap();
    assert_eq!(refusal(sold), Refusal::NotOnSale);
    scene.finish().await;
}
