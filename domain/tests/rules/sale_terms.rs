//! When a performance is on sale, to whom, and who may change that.

use base::{Error, error::Refusal, ids::PerformanceId};
use chrono::{TimeDelta, Utc};
use site::publishing;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    halls::{Layout, hall},
    orders,
    orders::{Order, SeatChoice},
    programme::{Status, Terms, performance},
    scheduling::NewPerformance,
};

use crate::scene::{Scene, invalid_field, refusal};

#[sqlx::test(migrations = "../../migrations")]
async fn seats_are_held_and_booked_only_while_the_sale_is_open(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;

    for (obstacle, told) in [
        ("update performance set sale_opens_at = now() + interval '1 hour'", "opens on"),
        ("update performance set sale_closes_at = now()", "has closed"),
        ("update performance set starts_at = now(), sale_closes_at = null", "has closed"),
        ("update performance set status = 'draft'", "not on sale"),
        ("update performance set status = 'paused'", "paused"),
        ("update performance set status = 'cancelled'", "cancelled"),
    ] {
        scene.sql(obstacle).await;
        for result in [scene.hold(aki, &[1]).await, scene.book(aki, &[1]).await.map(drop)] {
            assert!(
                matches!(&result, Err(why @ Error::Refused(Refusal::NotOnSale, _)) if why.to_string().contains(told)),
                "{obstacle}: {result:?}"
            );
        }
        scene
            .sql(
                "update performance set status = 'published', starts_at = now() + interval '2 days',
                     sale_opens_at = now(), sale_closes_at = now() + interval '1 day'",
            )
            .await;
    }
    scene.book(aki, &[1]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_hold_does_not_outlast_the_sale(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.hold(aki, &[1]).await.unwrap();
    scene.sql("update performance set sale_closes_at = now()").await;

    assert_eq!(refusal(scene.book(aki, &[1]).await), Refusal::NotOnSale);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn only_operators_see_a_draft_or_publish_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let (db, id) = (&scene.db, scene.performance.id);
    publishing::set_status(db, &scene.links, scene.operator, id, None, Status::Draft).await.unwrap();

    for viewer in [None, Some(aki)] {
        assert!(matches!(performance::get(db, viewer, id).await, Err(Error::NotFound(_))));
    }
    performance::get(db, Some(scene.operator), id).await.unwrap();
    assert!(matches!(
        publishing::set_status(db, &scene.links, aki, id, None, Status::Published).await,
        Err(Error::Forbidden)
    ));

    publishing::set_status(db, &scene.links, scene.operator, id, None, Status::Published).await.unwrap();
    scene.book(aki, &[1]).await.unwrap();
    assert_eq!(
        invalid_field(publishing::set_status(db, &scene.links, scene.operator, id, None, Status::Draft).await),
        "status"
    );
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_performance_cannot_be_scheduled_in_the_past(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let yesterday = NewPerformance {
        currency: None,
        show: scene.performance.show_id,
        hall: scene.layout.key.hall,
        starts_at: (Utc::now() - TimeDelta::days(1)).into(),
        published: true,
        terms: Terms::default(),
    };

    let result = publishing::schedule(&scene.db, &scene.links, scene.operator, &yesterday).await;
    assert_eq!(invalid_field(result), "starts_at");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_seat_of_another_hall_or_an_unknown_performance_books_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let db = &scene.db;
    let annex = hall::create(db, scene.operator, "Annex", "UTC", &scene.layout.plan).await.unwrap();
    let stranger = Layout::of(db, &annex).await.unwrap().ids()[0];

    let seats = SeatChoice::new([scene.seat(1), stranger]).unwrap().into();
    assert_eq!(invalid_field(ticketing::shop::hold(db, aki, scene.performance.id, &seats).await), "seat_ids");
    let order = Order { seats, ..scene.order(&[1]) };
    assert_eq!(invalid_field(orders::book(db, aki, &order).await), "seat_ids");

    let order = Order { performance: PerformanceId(uuid::Uuid::nil()), ..scene.order(&[1]) };
    assert!(matches!(orders::book(db, aki, &order).await, Err(Error::NotFound("performance"))));
    assert_eq!(scene.map().await, "........");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_performance_can_ask_for_a_confirmed_address(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.sql("update performance set needs_confirmed_email = true").await;

    assert_eq!(refusal(scene.hold(aki, &[1]).await), Refusal::EmailNotConfirmed);
    assert_eq!(refusal(scene.book(aki, &[1]).await), Refusal::EmailNotConfirmed);
    scene.sql("update account set confirmed_at = now()").await;
    scene.book(aki, &[1]).await.unwrap();
    scene.finish().await;
}
