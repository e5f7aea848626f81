//! Rules 2, 4 and 8 on the public's way in, where orders are gathered and maps are kept.

use std::time::Duration;

use base::actor::Actor;
use futures::{future::try_join_all, join};
use site::storefront::Storefront;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::orders::Which;
use uuid::Uuid;

use crate::{
    scene::{Scene, taken},
    valkey::Valkey,
};

async fn open(options: PgConnectOptions) -> (Scene, Storefront, Valkey) {
    let (scene, valkey) = (Scene::new(options).await, Valkey::start().await);
    let storefront = Storefront::new(scene.db.clone(), &valkey.client, Uuid::nil(), 1.0);
    (scene, storefront, valkey)
}

/// The letters of the first two seats, as a visitor sees them.
async fn shown(scene: &Scene, storefront: &Storefront) -> [char; 2] {
    let snapshot = storefront.snapshots.view(None, scene.performance.id, &[]).await.unwrap();
    [1, 2].map(|seat| snapshot.availability.status(scene.seat(seat)).letter())
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_customer_in_a_rush_is_answered_with_their_own_booking(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, storefront, _valkey) = open(options).await;
    let crowd: [Actor; 8] = scene.customers().await;
    let orders = Vec::from_iter((1..=8).map(|seat| scene.order(&[seat])));

    let receipts = crowd.iter().zip(&orders).map(|(customer, order)| storefront.book(*customer, None, order));
    let receipts = try_join_all(receipts).await.unwrap();

    let owners = Vec::from_iter(receipts.iter().map(|receipt| receipt.booking.customer));
    assert_eq!(owners, crowd.map(|customer| Some(customer.id)));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_batch_stuck_at_its_commit_confirms_nothing_and_holds_up_no_other(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, storefront, _valkey) = open(options).await;
    let [aki, ben] = scene.customers().await;
    let (gate, order) = (scene.stall_commit_of(aki).await, scene.order(&[1]));
    let stuck = async {
        let receipt = storefront.book(aki, None, &order).await.unwrap();
        assert_eq!(scene.map().await, "BB......");
        receipt
    };
    let meanwhile = async {
        scene.until_waiting(1).await;
        storefront.book(ben, None, &scene.order(&[2])).await.unwrap();
        gate.open().await;
    };

    let (receipt, ()) = join!(Box::pin(stuck), Box::pin(meanwhile));

    assert!(receipt.replayed, "its key found the booking of the batch that was given up");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_board_decides_no_booking_either_way(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, storefront, _valkey) = open(options).await;
    let [aki, ben] = scene.customers().await;
    let first = scene.book(aki, &[1]).await.unwrap();
    assert_eq!(shown(&scene, &storefront).await, ['B', '.']);
    scene.cancel(aki, &first, Which::All).await.unwrap();
    scene.hold(aki, &[2]).await.unwrap();

    storefront.book(ben, None, &scene.order(&[1])).await.unwrap();
    assert_eq!(taken(storefront.book(ben, None, &scene.order(&[2])).await), scene.seats(&[2]));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_board_is_at_most_a_second_old(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, storefront, _valkey) = open(options).await;
    assert_eq!(shown(&scene, &storefront).await, ['.', '.']);
    scene.sell("Ben", &[1]).await.unwrap();

    tokio::time::sleep(Duration::from_secs(1)).await;

    assert_eq!(shown(&scene, &storefront).await, ['B', '.']);
    scene.finish().await;
}
