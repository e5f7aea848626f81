//! Rule 5: the limit counts all that a customer has held and booked for one performance.

use base::error::Refusal;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::orders::Which;

use crate::scene::{Scene, refusal};

#[sqlx::test(migrations = "../../migrations")]
async fn two_stalls_and_a_balcony_seat_in_one_request_are_over_a_limit_of_two(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await.with_limit(2).await;
    let [aki] = scene.customers().await;

    assert_eq!(refusal(scene.hold(aki, &[1, 2, 7]).await), Refusal::LimitExceeded);
    assert_eq!(refusal(scene.book(aki, &[1, 2, 7]).await), Refusal::LimitExceeded);
    assert_eq!(scene.map().await, "........");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn held_and_booked_seats_count_together(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(3).await;
    let [aki] = scene.customers().await;
    scene.book(aki, &[1]).await.unwrap();
    scene.book(aki, &[2]).await.unwrap();

    assert_eq!(refusal(scene.hold(aki, &[3, 4]).await), Refusal::LimitExceeded);
    scene.hold(aki, &[3]).await.unwrap();
    assert_eq!(refusal(scene.book(aki, &[7]).await), Refusal::LimitExceeded);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_seat_counts_once_on_its_way_from_held_to_booked(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(2).await;
    let [aki] = scene.customers().await;

    scene.hold(aki, &[1, 2]).await.unwrap();
    scene.hold(aki, &[3, 4]).await.unwrap();
    scene.book(aki, &[3, 4]).await.unwrap();
    assert_eq!(scene.map().await, "..BB....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn cancelled_tickets_and_lapsed_holds_do_not_count(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(2).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2]).await.unwrap();
    scene.cancel(aki, &booking, Which::All).await.unwrap();
    scene.hold(aki, &[3, 4]).await.unwrap();
    scene.pass_minutes(11).await;

    scene.book(aki, &[5, 6]).await.unwrap();
    assert_eq!(refusal(scene.book(aki, &[3]).await), Refusal::LimitExceeded);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_limit_is_per_customer_and_performance(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let matinee = scene.another_performance().await.with_limit(1).await;
    let [aki, ben] = scene.customers().await;

    scene.book(aki, &[1]).await.unwrap();
    scene.book(ben, &[2]).await.unwrap();
    matinee.book(aki, &[3]).await.unwrap();
    assert_eq!(refusal(scene.book(aki, &[4]).await), Refusal::LimitExceeded);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn parallel_bookings_never_pass_the_limit(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(2).await;
    let [aki] = scene.customers().await;

    let wishes = [[1], [2], [3], [4], [7], [8]];
    let results = scene.at_once(wishes.iter().map(|seats| scene.book(aki, seats))).await;

    let refusals: Vec<_> = results.into_iter().filter(Result::is_err).map(refusal).collect();
    assert_eq!(refusals, [Refusal::LimitExceeded; 4]);
    assert_eq!(scene.count("ticket").await, 2);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_hold_raced_against_a_booking_never_passes_the_limit(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(2).await;
    let [aki] = scene.customers().await;

    let request = async |holds| {
        if holds { scene.hold(aki, &[1, 2]).await } else { scene.book(aki, &[7]).await.map(drop) }
    };
    let results = scene.at_once([request(true), request(false)]).await;

    let refusals: Vec<_> = results.into_iter().filter(Result::is_err).map(refusal).collect();
    assert_eq!(refusals, [Refusal::LimitExceeded]);
    scene.finish().await;
}
