//! Rule 9: each change to the inventory, with a customer just ahead of it and just behind it.

use base::error::Refusal;
use futures::FutureExt;
use site::publishing;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office,
    halls::{Mark, Plan, PlanEdit},
    orders::{Which, hold},
    programme::Terms,
    scheduling::NewPerformance,
};

use crate::scene::{Scene, invalid_field, refusal, taken};

#[sqlx::test(migrations = "../../migrations")]
async fn a_block_and_a_booking_of_one_seat_go_to_whichever_came_first(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;

    let (booked, blocked) = scene.in_turn(scene.book(aki, &[1]), scene.block(&[1, 2])).await;
    booked.unwrap();
    assert_eq!(taken(blocked), scene.seats(&[1]));

    let (blocked, booked) = scene.in_turn(scene.block(&[3]), scene.book(aki, &[3, 4])).await;
    blocked.unwrap();
    assert_eq!(taken(booked), scene.seats(&[3]));
    assert_eq!(scene.map().await, "B.x.....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_block_and_a_hold_of_one_seat_go_to_whichever_came_first(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;

    let (held, blocked) = scene.in_turn(scene.hold(aki, &[1]), scene.block(&[1])).await;
    held.unwrap();
    assert_eq!(taken(blocked), scene.seats(&[1]));

    let (blocked, held) = scene.in_turn(scene.block(&[2]), scene.hold(ben, &[2])).await;
    blocked.unwrap();
    assert_eq!(taken(held), scene.seats(&[2]));
    assert_eq!(scene.map().await, "hx......");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_booking_on_one_date_refuses_a_block_of_the_whole_run(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let later = scene.another_date().await;
    let [aki] = scene.customers().await;

    let (booked, blocked) = scene.in_turn(later.book(aki, &[1]), scene.block_run(&[1])).await;

    booked.unwrap();
    let message = blocked.unwrap_err().to_string();
    assert!(message.starts_with(&later.performance.starts_at.to_string()), "{message}");
    assert_eq!([scene.map().await, later.map().await], ["........", "B......."]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_seat_is_either_sold_or_removed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;

    let (booked, removed) = scene.in_turn(scene.book(aki, &[1]), scene.remove(&[1])).await;
    booked.unwrap();
    assert_eq!(refusal(removed), Refusal::SeatsSold);

    let smaller = Plan::new(scene.layout.plan.seats()[..6].to_vec(), &[], Vec::new()).unwrap();
    let (replaced, booked) = scene.in_turn(scene.replan(PlanEdit::Replace(smaller)), scene.book(aki, &[2, 7])).await;
    replaced.unwrap();
    assert_eq!(invalid_field(booked), "seat_ids");
    assert_eq!(scene.reloaded().await.map().await, "B.....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_hold_loses_a_removed_seat_and_keeps_the_others(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;

    let (held, removed) = scene.in_turn(scene.hold(aki, &[1, 2]), scene.remove(&[1])).await;

    held.unwrap();
    assert_eq!(refusal(removed), Refusal::TouchesBookings);
    let (hall, edit) = (scene.layout.key.hall, PlanEdit::Remove { seats: scene.seats(&[1]) });
    let seen = box_office::consequences(&scene.db, scene.operator, hall, edit.clone()).await.unwrap();
    box_office::replan(&scene.db, scene.operator, hall, edit, Some(&seen.approval)).await.unwrap();
    let hold = hold::current(&scene.db, aki, scene.performance.id).await.unwrap().unwrap();
    assert_eq!(hold.seats, scene.seats(&[2]));
    assert_eq!(invalid_field(scene.book(aki, &[1, 2]).await), "seat_ids");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_performance_that_is_scheduled_during_a_change_of_plan_has_the_new_plan(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let on_day = |day| NewPerformance {
        currency: None,
        show: scene.performance.show_id,
        hall: scene.layout.key.hall,
        starts_at: (scene.performance.starts_at.utc() + chrono::TimeDelta::days(day)).into(),
        published: true,
        terms: Terms::default(),
    };
    let add = async |day| publishing::schedule(&scene.db, &scene.links, scene.operator, &on_day(day)).await;

    let (added, removed) = scene.in_turn(add(1), scene.remove(&[1])).await;
    added.and(removed).unwrap();
    let (removed, added) = scene.in_turn(scene.remove(&[2]), add(2)).await;
    added.and(removed).unwrap();

    assert_eq!(scene.count("stock").await, 3 * 6);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_booking_just_ahead_of_a_performances_cancellation_is_cancelled_and_told(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.hold(ben, &[2]).await.unwrap();

    let (booked, ended) = scene.in_turn(scene.book(aki, &[1]), scene.cancel_performance()).await;

    booked.and(ended).unwrap();
    assert_eq!(scene.map().await, "........");
    assert_eq!(scene.letters("performance-cancelled").await.len(), 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_booking_or_hold_just_behind_a_performances_cancellation_is_refused(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let other = scene.another_date().await;
    let [aki] = scene.customers().await;

    let (ended, booked) = scene.in_turn(scene.cancel_performance(), scene.book(aki, &[1])).await;
    ended.unwrap();
    let (ended, held) = scene.in_turn(other.cancel_performance(), other.hold(aki, &[1])).await;
    ended.unwrap();

    assert_eq!([refusal(booked), refusal(held)], [Refusal::NotOnSale; 2]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_booking_either_has_the_new_time_or_is_mailed_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;

    let (booked, amended) = scene.in_turn(scene.book(aki, &[1]), scene.amend(1, None)).await;
    booked.and(amended).unwrap();
    assert_eq!(scene.letters("time-changed").await.len(), 1);

    let (amended, booked) = scene.in_turn(scene.amend(2, None), scene.book(ben, &[2])).await;
    amended.unwrap();
    assert_eq!(booked.unwrap().performance.starts_at, scene.reloaded().await.performance.starts_at);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_new_limit_never_leaves_a_customer_above_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;

    let (held, amended) = scene.in_turn(scene.hold(aki, &[1, 2]), scene.amend(0, Some(1))).await;
    held.unwrap();
    assert_eq!(invalid_field(amended), "max_seats_per_customer");

    let (amended, booked) = scene.in_turn(scene.amend(0, Some(2)), scene.book(ben, &[3, 4, 5])).await;
    amended.unwrap();
    assert_eq!(refusal(booked), Refusal::LimitExceeded);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn every_kind_of_change_at_once_ends_without_deadlock(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for mark in Mark::ALL {
        let (early, late) = (scene.another_date().await, scene.another_date().await);
        let [aki, ben, cho] = scene.customers().await;
        let (there, back) = (early.book(aki, &[1]).await.unwrap(), late.book(aki, &[2]).await.unwrap());
        let mark = PlanEdit::SetMark { seats: scene.seats(&[6]), mark: Some(mark) };

        let results = scene
            .off_the_mark([
                late.reseat(late.move_of(&there, &[3])).map(|result| result.map(drop)).boxed(),
                early.reseat(early.move_of(&back, &[3])).map(|result| result.map(drop)).boxed(),
                early.book(ben, &[3, 4]).map(|result| result.map(drop)).boxed(),
                late.sell("Dai", &[4, 3]).map(|result| result.map(drop)).boxed(),
                late.hold(cho, &[4, 5]).boxed(),
                early.block_run(&[5, 8]).boxed(),
                scene.replan(mark).boxed(),
                early.amend(1, None).boxed(),
                late.cancel_performance().boxed(),
            ])
            .await;

        for error in results.into_iter().filter_map(Result::err) {
            assert!(!matches!(error, base::Error::Internal(_) | base::Error::Unavailable(_)), "{error:?}");
        }
        assert!(!late.map().await.contains(['B', 'h']));
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_booking_cancelled_just_ahead_of_a_performances_cancellation_is_not_cancelled_again(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1]).await.unwrap();

    let (cancelled, ended) = scene.in_turn(scene.cancel(aki, &booking, Which::All), scene.cancel_performance()).await;

    cancelled.and(ended).unwrap();
    assert_eq!(scene.count("audit_entry where action = 'cancelled-with-performance'").await, 0);
    assert_eq!(scene.count("job where key like 'performance-cancelled%'").await, 0);
    scene.finish().await;
}
