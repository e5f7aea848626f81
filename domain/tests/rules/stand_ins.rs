//! Which seat is offered in place of one that went to someone else.

use domain::{
    ids::SeatId,
    inventory::{Availability, Mark, Place, Plan, Point, Seat},
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::scene::Scene;

/// One row, a letter a seat: its category, or `w` for a wheelchair place of category `S`.
fn row(letters: &str) -> Plan {
    let seats = letters.chars().zip(1..).map(|(letter, number)| Seat {
        place: Place { zone: "Stalls".into(), row: "A".into(), number: number.to_string() },
        category: if letter == 'w' { 'S' } else { letter }.into(),
        mark: (letter == 'w').then_some(Mark::Wheelchair),
        at: Point { x: f64::from(30 * number), y: 0.0 },
    });
    Plan::new(seats.collect(), &[], Vec::new()).unwrap()
}

async fn stand_ins(scene: &Scene, lost: &[usize], kept: &[usize]) -> Vec<SeatId> {
    let availability = Availability::of(&scene.db, &scene.performance).await.unwrap();
    availability.stand_ins(&scene.layout, &scene.seats(lost), &scene.seats(kept))
}

#[sqlx::test(migrations = "../migrations")]
async fn each_lost_seat_gets_the_nearest_that_is_free_and_not_chosen_yet(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &row("SSSSSSS")).await;
    let [aki] = scene.customers().await;
    scene.book(aki, &[1, 2]).await.unwrap();
    scene.hold(aki, &[4]).await.unwrap();

    assert_eq!(stand_ins(&scene, &[1, 2], &[3]).await, scene.seats(&[5, 6]));
    scene.finish().await;
}

#[sqlx::test(migrations = "../migrations")]
async fn the_same_category_comes_first_then_any_then_none(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &row("SBS")).await;
    let [aki] = scene.customers().await;

    for (gone, offered) in [(1, &[3][..]), (3, &[2]), (2, &[])] {
        scene.book(aki, &[gone]).await.unwrap();
        assert_eq!(stand_ins(&scene, &[1], &[]).await, scene.seats(offered));
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../migrations")]
async fn a_wheelchair_place_is_offered_only_for_a_wheelchair_place(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &row("wSBw")).await;
    let [aki] = scene.customers().await;
    scene.book(aki, &[1, 2]).await.unwrap();

    assert_eq!(stand_ins(&scene, &[1], &[]).await, scene.seats(&[4]));
    assert_eq!(stand_ins(&scene, &[2], &[]).await, scene.seats(&[3]));
    scene.book(aki, &[3]).await.unwrap();
    assert_eq!(stand_ins(&scene, &[2], &[]).await, []);
    scene.finish().await;
}
