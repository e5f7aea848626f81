//! A performance that refuses a choice which strands a seat.

use base::{error::Refusal, messages::Language};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::scene::{Scene, plan, refusal};

async fn strict(options: PgConnectOptions, rows: &str) -> Scene {
    let scene = Scene::with_plan(options, &plan(rows)).await;
    scene.sql("update performance set no_single_gaps = true").await;
    scene
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_choice_that_strands_a_seat_is_refused_and_names_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = strict(options, "SSSSSS SS").await;
    let [aki] = scene.customers().await;

    assert_eq!(refusal(scene.hold(aki, &[4, 5]).await), Refusal::SeatStranded);
    let message = scene.book(aki, &[2, 3]).await.unwrap_err().to_string();
    assert!(message.contains(&Language::english().say(&scene.layout.plan.seats()[0].place)), "{message}");
    scene.book(aki, &[3, 4]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn it_is_allowed_when_the_category_has_no_other_choice(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = strict(options, "SSS BBBB").await;
    let [aki] = scene.customers().await;

    scene.book(aki, &[1, 2]).await.unwrap();

    assert_eq!(scene.map().await, "BB.....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn neither_the_desk_nor_a_wheelchair_party_is_bound(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = strict(options, "wSS SSSSSS").await;
    let [aki] = scene.customers().await;

    scene.book(aki, &[1, 2]).await.unwrap();
    scene.sell("Ben", &[5, 6]).await.unwrap();

    assert_eq!(scene.map().await, "BB..BB...");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_hold_can_always_be_confirmed_whole_but_not_whittled_down_to_a_gap(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = strict(options, "SSSSSS\nSSSSSS").await;
    let [aki] = scene.customers().await;
    scene.hold(aki, &[1, 2, 3]).await.unwrap();
    scene.sell("Ben", &[5, 6]).await.unwrap();

    assert_eq!(refusal(scene.hold(aki, &[2, 3]).await), Refusal::SeatStranded);
    assert_eq!(refusal(scene.book(aki, &[2, 3]).await), Refusal::SeatStranded);
    scene.book(aki, &[1, 2, 3]).await.unwrap();
    scene.finish().await;
}
