//! Scheduling many dates at once, and blocking seats on them.

use base::{
    Result,
    actor::{Actor, Shows},
    error::Refusal,
};
use chrono::{NaiveTime, TimeDelta};
use site::publishing;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    programme::{Performance, Terms},
    scheduling::{
        NewPerformance,
        grid::{Grid, Obstacle},
    },
    stock::{blocks, blocks::Dates},
};

use crate::scene::{Scene, invalid_field, refusal};

/// A copy of the scene's performance, that many days after it.
async fn copy(scene: &Scene, days: &[i64]) -> Result<Vec<Performance>> {
    let model = &scene.performance;
    let new = |&days| NewPerformance {
        currency: None,
        show: model.show_id,
        hall: model.hall.id,
        starts_at: (model.starts_at.utc() + TimeDelta::days(days)).into(),
        published: true,
        terms: Terms::default(),
    };
    publishing::schedule_run(
        &scene.db,
        &scene.links,
        scene.operator,
        &days.iter().map(new).collect::<Vec<_>>(),
        Some(model.id),
    )
    .await
}

fn grid_until(last_day: &str) -> Result<Vec<String>> {
    let times = [19, 14, 19].map(|hour| NaiveTime::from_hms_opt(hour, 0, 0).unwrap());
    let grid = Grid::new("2027-04-01".parse().unwrap(), last_day.parse().unwrap(), times.into())?;
    Ok(grid.starts().iter().map(|start| start.format("%d %R").to_string()).collect())
}

#[test]
fn a_grid_has_each_start_once_and_in_order() {
    assert_eq!(grid_until("2027-04-02").unwrap(), ["01 14:00", "01 19:00", "02 14:00", "02 19:00"]);
}

#[test]
fn a_grid_without_days_or_with_too_many_is_refused() {
    for last_day in ["2027-03-31", "9999-01-01"] {
        assert_eq!(invalid_field(grid_until(last_day)), "last_day");
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_grid_says_which_starts_are_past_or_would_overlap(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let date = &scene.performance;
    let obstacle = async |actor, minutes_later| {
        let start = date.starts_at.local() + TimeDelta::minutes(minutes_later);
        let grid = Grid::new(start.date(), start.date(), vec![start.time()]).unwrap();
        grid.cells(&scene.db, actor, &date.hall, 60).await.unwrap().remove(0).obstacle
    };
    let taken = Some(Obstacle::Taken(Some(date.title.clone())));

    for (minutes_later, expected) in [(-60, None), (-59, taken.clone()), (119, taken), (120, None)] {
        assert_eq!(obstacle(scene.operator, minutes_later).await, expected, "{minutes_later}");
    }
    assert_eq!(obstacle(scene.operator, -31 * 24 * 60).await, Some(Obstacle::Past));
    let visitor = Actor { shows: Shows::from(Some(vec![uuid::Uuid::now_v7()])), ..scene.operator };
    assert_eq!(obstacle(visitor, 0).await, Some(Obstacle::Taken(None)));
    scene.cancel_performance().await.unwrap();
    assert_eq!(obstacle(scene.operator, 0).await, None);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn one_date_that_is_past_taken_or_repeated_refuses_the_whole_run(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    assert_eq!(invalid_field(copy(&scene, &[1, -31]).await), "starts_at");
    for days in [[1, 0], [1, 1]] {
        assert_eq!(refusal(copy(&scene, &days).await), Refusal::HallBusy);
    }
    assert_eq!((scene.count("performance").await, scene.count("stock").await), (1, 8));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_run_sent_twice_at_once_is_scheduled_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (first, second) = scene.in_turn(copy(&scene, &[1, 2]), copy(&scene, &[1, 2])).await;

    assert_eq!((first.unwrap().len(), refusal(second)), (2, Refusal::HallBusy));
    assert_eq!(scene.count("performance").await, 3);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_date_cannot_move_onto_another_in_its_hall(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let next_day = Scene { performance: copy(&scene, &[1]).await.unwrap().remove(0), ..scene.clone() };
    assert_eq!(refusal(scene.amend(23, None).await), Refusal::HallBusy);

    let (first, second) = scene.in_turn(scene.amend(48, None), next_day.amend(24, None)).await;

    first.unwrap();
    assert_eq!(refusal(second), Refusal::HallBusy);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_copy_has_the_blocks_and_none_of_the_sales(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.block(&[1]).await.unwrap();
    scene.sell("Ben", &[2]).await.unwrap();

    let copies = copy(&scene, &[1, 2]).await.unwrap();

    assert_eq!(copies.len(), 2);
    for performance in copies {
        let names = blocks::names(&scene.db, scene.operator, performance.id).await.unwrap();
        assert_eq!(names[&scene.seat(1)], ["house"]);
        assert_eq!(Scene { performance, ..scene.clone() }.map().await, "x.......");
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_block_of_the_run_leaves_other_shows_and_cancelled_dates_alone(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (later, cancelled) = (scene.another_date().await, scene.another_date().await);
    let other_show = scene.another_performance().await;
    cancelled.cancel_performance().await.unwrap();

    scene.block_run(&[1, 2]).await.unwrap();

    assert_eq!([scene.map().await, later.map().await], ["xx......"; 2]);
    assert_eq!([cancelled.map().await, other_show.map().await], ["........"; 2]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn releasing_leaves_sold_seats_sold(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    scene.block_run(&[1]).await.unwrap();
    later.sell("Ben", &[2]).await.unwrap();

    box_office::unblock(&scene.db, scene.operator, Dates::RunOf(scene.performance.id), &scene.seats(&[1, 2]), "camera")
        .await
        .unwrap();

    assert_eq!([scene.map().await, later.map().await], ["........", ".B......"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_log_has_the_name_that_a_block_had_before(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.block(&[1]).await.unwrap();
    scene.block(&[1]).await.unwrap();
    scene.block_run(&[1]).await.unwrap();
    box_office::unblock(&scene.db, scene.operator, Dates::Only(scene.performance.id), &scene.seats(&[1]), "camera")
        .await
        .unwrap();

    assert_eq!(
        scene.history(scene.performance.id.0).await[1..],
        [
            "Blocked seats, Stalls, row A, seat 1: on sale > house",
            "Blocked seats, Stalls, row A, seat 1: house > camera, house",
            "Released seats, Stalls, row A, seat 1: camera, house > house",
        ]
    );
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_seat_that_is_removed_and_put_back_is_in_its_runs_block_again(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.block_run(&[2]).await.unwrap();

    scene.remove(&[2, 3]).await.unwrap();
    scene.replan(ticketing::halls::PlanEdit::Replace(scene.layout.plan.clone())).await.unwrap();

    assert_eq!(scene.reloaded().await.map().await, ".x......");
    scene.finish().await;
}
