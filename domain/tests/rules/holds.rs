//! Rule 6: a hold keeps seats for a while, ends by its timestamp, and names its seats with a key.

use base::{actor::Actor, error::Refusal};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    orders,
    orders::{Order, hold},
};

use crate::scene::{Scene, refusal, taken};

async fn current(scene: &Scene, customer: Actor) -> Option<hold::Hold> {
    hold::current(&scene.db, customer, scene.performance.id).await.unwrap()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_hold_keeps_others_out_until_it_runs_out_by_itself(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.hold(aki, &[1, 2]).await.unwrap();

    scene.pass_minutes(5).await;
    assert_eq!(taken(scene.hold(ben, &[2, 3]).await), scene.seats(&[2]));
    assert_eq!(taken(scene.book(ben, &[2, 3]).await), scene.seats(&[2]));

    scene.pass_minutes(5).await;
    assert_eq!(scene.map().await, "........");
    scene.book(ben, &[2, 3]).await.unwrap();
    assert_eq!(taken(scene.book(aki, &[1, 2]).await), scene.seats(&[2]));
    scene.book(aki, &[1]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_last_five_seats_can_be_changed_to_four(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.book(ben, &[6, 7, 8]).await.unwrap();
    scene.hold(aki, &[1, 2, 3, 4, 5]).await.unwrap();

    scene.hold(aki, &[1, 2, 3, 4]).await.unwrap();
    assert_eq!(scene.map().await, "hhhh.BBB");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_change_that_fails_keeps_the_old_hold(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.book(ben, &[3]).await.unwrap();
    scene.hold(aki, &[1]).await.unwrap();
    let before = current(&scene, aki).await.unwrap();

    assert_eq!(taken(scene.hold(aki, &[2, 3]).await), scene.seats(&[3]));
    assert_eq!(current(&scene, aki).await.unwrap().key, before.key);
    assert_eq!(scene.map().await, "h.B.....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn releasing_frees_only_what_is_still_ones_own(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.hold(aki, &[1, 2]).await.unwrap();
    scene.pass_minutes(11).await;
    scene.hold(ben, &[2]).await.unwrap();

    assert!(ticketing::shop::release(&scene.db, aki, scene.performance.id).await.unwrap());
    assert!(!ticketing::shop::release(&scene.db, aki, scene.performance.id).await.unwrap());
    assert!(current(&scene, aki).await.is_none());
    assert_eq!(scene.map().await, ".h......");

    ticketing::shop::release(&scene.db, ben, scene.performance.id).await.unwrap();
    assert_eq!(scene.map().await, "........");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_hold_knows_what_it_lost_until_it_is_replaced_booked_or_released(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    let lost = async || hold::lost(&scene.db, aki, scene.performance.id).await.unwrap();
    let running = async || hold::running(&scene.db, aki).await.unwrap().len();
    scene.hold(aki, &[1, 2, 3]).await.unwrap();
    assert_eq!((lost().await, running().await), (vec![], 1));

    scene.pass_minutes(11).await;
    scene.book(ben, &[2]).await.unwrap();
    assert_eq!((lost().await, running().await), (scene.seats(&[2]), 0));

    scene.hold(aki, &[4, 5]).await.unwrap();
    assert_eq!(lost().await, []);
    scene.book(aki, &[4]).await.unwrap();
    assert_eq!(lost().await, []);
    ticketing::shop::release(&scene.db, aki, scene.performance.id).await.unwrap();
    assert_eq!(lost().await, []);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn renewing_ends_after_half_an_hour_and_others_get_their_turn(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    for _ in 0..5 {
        scene.hold(aki, &[1]).await.unwrap();
        scene.pass_minutes(5).await;
        assert_eq!(scene.map().await, "h.......");
    }
    scene.hold(aki, &[1]).await.unwrap();
    scene.pass_minutes(5).await;

    assert_eq!(scene.map().await, "........");
    assert_eq!(refusal(scene.hold(aki, &[1]).await), Refusal::HoldExhausted);
    scene.hold(ben, &[1]).await.unwrap();

    scene.pass_minutes(5).await;
    assert_eq!(refusal(scene.hold(aki, &[2]).await), Refusal::HoldExhausted);
    scene.pass_minutes(5).await;
    scene.hold(aki, &[1]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn releasing_or_changing_seats_does_not_restart_the_half_hour(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    for seat in 1..=6 {
        scene.hold(aki, &[seat]).await.unwrap();
        scene.pass_minutes(5).await;
        ticketing::shop::release(&scene.db, aki, scene.performance.id).await.unwrap();
    }

    assert_eq!(refusal(scene.hold(aki, &[1]).await), Refusal::HoldExhausted);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_key_changes_exactly_when_the_seats_do(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let key_for = async |seats: &[usize]| {
        scene.hold(aki, seats).await.unwrap();
        current(&scene, aki).await.unwrap().key
    };

    let first = key_for(&[1, 2]).await;
    assert_eq!(key_for(&[2, 1]).await, first);
    scene.pass_minutes(11).await;
    assert_eq!(key_for(&[1, 2]).await, first);

    let mut seen = vec![first];
    for seats in [&[1, 3][..], &[1], &[1, 2]] {
        let key = key_for(seats).await;
        assert!(!seen.contains(&key), "{seats:?}");
        seen.push(key);
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_key_changes_when_a_lapsed_hold_loses_a_seat(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.hold(aki, &[1, 2]).await.unwrap();
    let before = current(&scene, aki).await.unwrap();
    scene.pass_minutes(11).await;
    scene.book(ben, &[2]).await.unwrap();

    let after = current(&scene, aki).await.unwrap();
    assert_eq!(after.seats, scene.seats(&[1]));
    assert_ne!(after.key, before.key);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn seats_held_again_after_cancelling_make_a_new_booking(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;

    for _ in 0..2 {
        scene.hold(aki, &[1]).await.unwrap();
        let order = Order { key: current(&scene, aki).await.unwrap().key, ..scene.order(&[1]) };
        let receipt = orders::book(&scene.db, aki, &order).await.unwrap();
        assert!(!receipt.replayed);
        assert!(current(&scene, aki).await.is_none());
        scene.cancel(aki, &receipt.booking, orders::Which::All).await.unwrap();
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_change_gives_up_even_an_old_seat_that_someone_is_trying_for(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.hold(aki, &[1]).await.unwrap();

    scene.at_locked_seat(1, scene.hold(aki, &[2])).await.0.unwrap();

    assert_eq!(scene.map().await, ".h......");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn booking_part_of_a_hold_does_not_restart_the_half_hour(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    for _ in 0..5 {
        scene.hold(aki, &[1, 2]).await.unwrap();
        scene.pass_minutes(5).await;
    }

    scene.book(aki, &[1]).await.unwrap();
    scene.hold(aki, &[2]).await.unwrap();
    scene.pass_minutes(5).await;

    assert_eq!(scene.map().await, "B.......");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_hold_goes_by_the_databases_clock_when_the_apps_is_ahead(pool: PgPoolOptions, options: PgConnectOptions) {
    let slow_clock = "create function statement_timestamp() returns timestamptz
                      return pg_catalog.statement_timestamp() - interval '1 day'";
    sqlx::raw_sql(slow_clock).execute(&pool.connect_with(options.clone()).await.unwrap()).await.unwrap();
    let scene = Scene::new(options.options([("search_path", "public,pg_catalog")])).await;
    let [aki, ben] = scene.customers().await;

    scene.hold(aki, &[1]).await.unwrap();

    assert_eq!(taken(scene.book(ben, &[1]).await), scene.seats(&[1]));
    scene.pass_minutes(10).await;
    scene.book(ben, &[1]).await.unwrap();
    scene.finish().await;
}
