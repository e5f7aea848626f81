//! Which seat is offered in place of one that went to someone else.

use base::ids::SeatId;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::stock::Availability;

use crate::scene::{Scene, plan};

async fn alternatives(scene: &Scene, lost: &[usize], kept: &[usize]) -> Vec<SeatId> {
    let availability = Availability::of(&scene.db, &scene.performance).await.unwrap();
    availability.alternatives(&scene.layout, &scene.seats(lost), &scene.seats(kept))
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_lost_seat_gets_the_nearest_that_is_free_and_not_chosen_yet(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSSSSSS")).await;
    let [aki] = scene.customers().await;
    scene.book(aki, &[1, 2]).await.unwrap();
    scene.hold(aki, &[4]).await.unwrap();

    assert_eq!(alternatives(&scene, &[1, 2], &[3]).await, scene.seats(&[5, 6]));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_party_that_lost_all_its_seats_stays_side_by_side_while_it_can(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSSSSwSS")).await;
    let [aki] = scene.customers().await;
    scene.book(aki, &[2, 3]).await.unwrap();
    assert_eq!(alternatives(&scene, &[2, 3], &[]).await, scene.seats(&[4, 5]));

    scene.book(aki, &[5]).await.unwrap();
    assert_eq!(alternatives(&scene, &[2, 3], &[]).await, scene.seats(&[7, 8]));

    scene.book(aki, &[8]).await.unwrap();
    assert_eq!(alternatives(&scene, &[2, 3], &[]).await, scene.seats(&[1, 4]));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_same_category_comes_first_then_any_then_none(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SBS")).await;
    let [aki] = scene.customers().await;

    for (gone, offered) in [(1, &[3][..]), (3, &[2]), (2, &[])] {
        scene.book(aki, &[gone]).await.unwrap();
        assert_eq!(alternatives(&scene, &[1], &[]).await, scene.seats(offered));
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_wheelchair_place_is_offered_only_for_a_wheelchair_place(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("wSBw")).await;
    let [aki] = scene.customers().await;
    scene.book(aki, &[1, 2]).await.unwrap();

    assert_eq!(alternatives(&scene, &[1], &[]).await, scene.seats(&[4]));
    assert_eq!(alternatives(&scene, &[2], &[]).await, scene.seats(&[3]));
    scene.book(aki, &[3]).await.unwrap();
    assert_eq!(alternatives(&scene, &[2], &[]).await, []);
    scene.finish().await;
}
