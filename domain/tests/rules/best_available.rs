//! Asking for the best seats together, alone and in a crowd.

use base::{Error, Result, actor::Actor, error::Refusal};
use futures::join;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    orders,
    orders::{Booking, Order, Wanted},
    shop,
};

use crate::scene::{Scene, invalid_field, plan, refusal};

async fn best(scene: &Scene, customer: Actor, count: usize) -> Result<Booking> {
    Ok(orders::book(&scene.db, customer, &scene.order_best(count)).await?.booking)
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_category_narrows_the_search_and_must_exist(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let book_in = async |category| {
        let seats = Wanted::Best(orders::party(2, category, false).unwrap());
        orders::book(&scene.db, aki, &Order { seats, ..scene.order(&[1]) }).await
    };

    book_in("B").await.unwrap();
    assert_eq!(refusal(book_in("B").await), Refusal::SoldOut);
    assert_eq!(invalid_field(book_in("Z\0").await), "category");
    assert_eq!(scene.map().await, "......BB");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn without_a_run_nothing_is_booked_and_the_nearest_split_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSS SS")).await;
    let [aki] = scene.customers().await;

    let Err(Error::NotTogether { nearest, .. }) = best(&scene, aki, 4).await else { panic!("expected a split") };

    assert_eq!(nearest, scene.seats(&[1, 2, 3, 4]));
    assert_eq!(scene.map().await, ".....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_resend_gets_the_same_seats_and_another_count_is_refused(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let order = scene.order_best(2);

    let receipts = scene.at_once([(); 3].map(|()| orders::book(&scene.db, aki, &order))).await;
    let other = Order { key: order.key.clone(), ..scene.order_best(3) };

    assert_eq!(receipts.into_iter().filter(|receipt| receipt.as_ref().unwrap().replayed).count(), 2);
    assert!(matches!(orders::book(&scene.db, aki, &other).await, Err(Error::KeyReused)));
    assert_eq!(scene.map().await, "..BB....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn buyers_at_the_same_moment_all_get_seats_until_none_is_left(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSSSSSSS\nSS SSSS SS\nSSSSSSSS")).await;
    let crowd: [_; 16] = scene.customers().await;

    let results = scene.at_once(crowd.iter().map(|&customer| best(&scene, customer, 1))).await;
    assert!(results.iter().all(Result::is_ok), "{results:?}");
    let results = scene.at_once(crowd.iter().map(|&customer| best(&scene, customer, 1))).await;

    let refusals: Vec<_> = results.into_iter().filter(Result::is_err).map(refusal).collect();
    assert_eq!(refusals, [Refusal::SoldOut; 8]);
    assert_eq!(scene.map().await, "B".repeat(24));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_buyer_passes_over_seats_that_another_is_booking(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSSSSS\nSSSSSS")).await;
    let [aki, ben] = scene.customers().await;
    let gate = scene.stall_commit_of(aki).await;

    let (first, ()) = join!(best(&scene, aki, 6), async {
        scene.until_waiting(1).await;
        best(&scene, ben, 2).await.unwrap();
        assert_eq!(scene.map().await, "........BB..");
        gate.open().await;
    });

    first.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_last_seats_are_waited_for_and_had_if_the_other_buyer_fails(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SS")).await;
    let [aki, ben] = scene.customers().await;
    let gate = scene.stall_commit_of(aki).await;

    let second = async {
        scene.until_waiting(1).await;
        best(&scene, ben, 2).await
    };
    let fail_the_first = async {
        scene.until_waiting(2).await;
        let cancel = "select pg_cancel_backend(pid) from pg_stat_activity
                      where datname = current_database() and wait_event = 'advisory'";
        scene.sql(cancel).await;
    };
    let (first, second, ()) = join!(best(&scene, aki, 2), second, fail_the_first);
    gate.open().await;

    assert!(first.is_err());
    assert_eq!(second.unwrap().tickets.len(), 2);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_limit_counts_held_seats_and_holds_under_parallel_requests(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(3).await;
    let [aki] = scene.customers().await;
    scene.hold(aki, &[8]).await.unwrap();

    let results = scene.at_once([(); 4].map(|()| best(&scene, aki, 1))).await;

    let refusals: Vec<_> = results.into_iter().filter(Result::is_err).map(refusal).collect();
    assert_eq!(refusals, [Refusal::LimitExceeded; 2]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_hold_for_the_best_seats_replaces_the_last_and_may_reuse_its_seats(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::with_plan(options, &plan("SSSS SS")).await;
    let [aki] = scene.customers().await;
    scene.hold(aki, &[4, 5]).await.unwrap();

    shop::hold(&scene.db, aki, scene.performance.id, &scene.order_best(4).seats).await.unwrap();

    assert_eq!(scene.map().await, "hhhh..");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_buyer_who_waits_for_the_last_seats_keeps_none_locked_meanwhile(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SS")).await;
    let [aki] = scene.customers().await;

    let (booked, locked_early) = scene.at_locked_seat(1, best(&scene, aki, 2)).await;

    booked.unwrap();
    assert_eq!(locked_early, 0);
    scene.finish().await;
}
