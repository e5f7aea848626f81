//! How many seats the public is told are left.

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::programme::{listing, listing::Listing};

use crate::scene::{Scene, plan};

async fn listing(scene: &Scene) -> Listing {
    listing::listing(&scene.db, None, scene.performance.show_id).await.unwrap()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_wheelchair_place_is_not_counted_as_a_seat_left(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSw")).await;
    let [aki] = scene.customers().await;
    let mut seen = Vec::new();
    for seat in 1..=3 {
        scene.book(aki, &[seat]).await.unwrap();
        let date = listing(&scene).await.dates.remove(0);
        seen.push((date.seats_left, date.has_only_wheelchair_places));
    }

    assert_eq!(seen, [(Some(1), false), (Some(0), true), (Some(0), false)]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_show_has_the_seats_of_all_its_dates_that_are_on_sale(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.another_date().await.hold(aki, &[1, 2, 3]).await.unwrap();
    scene.another_date().await.cancel_performance().await.unwrap();
    assert_eq!(listing(&scene).await.seats_left(), Some(8 + 5));

    for _ in 0..3 {
        scene.another_date().await;
    }
    assert_eq!(listing(&scene).await.seats_left(), None);
}
