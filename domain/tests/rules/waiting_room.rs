//! The waiting room: who goes in when, and what a turn is needed for.

use base::{Error, actor::Actor, error::Refusal};
use fred::prelude::LuaInterface;
use futures::future::join_all;
use site::storefront::Storefront;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    orders,
    orders::Shopper,
    waiting_room::{ABSENCE_SECONDS, Crowd, GivenUp, Position},
};
use uuid::Uuid;

use crate::{
    scene::{Scene, refusal},
    valkey::Valkey,
};

/// Two may shop at once, for ten minutes each.
struct Room {
    scene: Scene,
    valkey: Valkey,
}

impl Room {
    async fn new(options: PgConnectOptions) -> Self {
        let scene = Scene::new(options).await;
        scene.sql(r#"update performance set waiting_room = '{"shoppers": 2, "minutes": 10}'"#).await;
        Self { scene, valkey: Valkey::start().await }
    }

    /// Another one each time, which remembers nothing.
    fn app(&self) -> Storefront {
        Storefront::new(self.scene.db.clone(), &self.valkey.client, Uuid::nil(), 1.0)
    }

    async fn visit(&self, customer: Actor) -> Position {
        self.app().enter_waiting_room(customer, self.scene.performance.id).await.unwrap()
    }

    /// Each visits in turn. Place 0 is inside.
    async fn places(&self, customers: &[Actor]) -> Vec<u32> {
        let mut places = Vec::new();
        for &customer in customers {
            places.push(match self.visit(customer).await {
                Position::Inside { .. } => 0,
                Position::Queued { place, .. } => place,
                other => panic!("expected a place, got {other:?}"),
            });
        }
        places
    }

    /// Moves the customer's time in one of the room's sets that far back.
    async fn age(&self, set: &str, customer: Actor, seconds: u32) {
        let key = format!("room:{}:{{{}}}:{set}", Uuid::nil(), self.scene.performance.id);
        let script = "redis.call('ZINCRBY', KEYS[1], -ARGV[1], ARGV[2])";
        let () = self.valkey.client.eval(script, key, (seconds, customer.id.to_string())).await.unwrap();
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn early_visitors_are_ordered_by_lot_and_later_ones_queue_behind(_: PgPoolOptions, options: PgConnectOptions) {
    let room = Room::new(options).await;
    let (early, late): ([_; 20], [_; 3]) = (room.scene.customers().await, room.scene.customers().await);
    room.scene.sql("update performance set sale_opens_at = now() + interval '1 hour'").await;
    for customer in early {
        assert!(matches!(room.visit(customer).await, Position::Early { opens_in_seconds: 3000..=3600 }));
    }
    room.scene.sql("update performance set sale_opens_at = now()").await;

    assert_eq!(room.places(&late).await, [19, 20, 21]);
    let mut places = room.places(&early).await;
    assert!(!places.is_sorted());
    places.sort_unstable();
    assert_eq!(places, [0].into_iter().chain(0..=18).collect::<Vec<_>>());
    room.scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_pause_shows_no_lot_before_the_opening_and_lets_nobody_in_after_it(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let room = Room::new(options).await;
    let [aki, ben] = room.scene.customers().await;

    room.scene.sql("update performance set status = 'paused', sale_opens_at = now() + interval '1 hour'").await;
    assert!(matches!(room.visit(aki).await, Position::Early { .. }));
    room.scene.sql("update performance set sale_opens_at = now()").await;
    assert_eq!(room.visit(ben).await, Position::Queued { place: 2, estimate_seconds: 600 });
    room.scene.sql("update performance set status = 'published'").await;

    assert_eq!(room.places(&[aki, ben]).await, [0, 0]);
    room.scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_account_keeps_one_place_on_every_app_until_it_leaves(_: PgPoolOptions, options: PgConnectOptions) {
    let room = Room::new(options).await;
    let [aki, ben, chie, dai] = room.scene.customers().await;
    assert_eq!(room.places(&[aki, aki, ben, chie, chie, dai, chie]).await, [0, 0, 0, 1, 1, 2, 1]);

    room.app().leave_waiting_room(chie, room.scene.performance.id).await.unwrap();

    assert_eq!(room.places(&[chie, dai]).await, [2, 1]);
    room.scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn of_a_crowd_at_the_door_only_as_many_go_in_as_there_is_room_for(_: PgPoolOptions, options: PgConnectOptions) {
    let room = Room::new(options).await;
    let crowd: [_; 12] = room.scene.customers().await;

    let positions = join_all(crowd.iter().map(|&customer| room.visit(customer))).await;

    assert_eq!(positions.iter().filter(|position| matches!(position, Position::Inside { .. })).count(), 2);
    room.scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_turn_ends_with_its_time_or_with_a_booking_and_the_next_goes_in(_: PgPoolOptions, options: PgConnectOptions) {
    let room = Room::new(options).await;
    let all @ [aki, ben, chie, dai] = room.scene.customers().await;
    assert_eq!(room.places(&all).await, [0, 0, 1, 2]);

    room.age("inside", aki, 600).await;
    assert_eq!(room.places(&[dai, aki, chie]).await, [1, 2, 0]);
    room.app().book(ben, None, &room.scene.order(&[1])).await.unwrap();
    assert_eq!(room.places(&[ben, dai]).await, [2, 0]);
    room.scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn whoever_has_booked_or_left_takes_no_place_by_looking_in(_: PgPoolOptions, options: PgConnectOptions) {
    let room = Room::new(options).await;
    let (app, id) = (room.app(), room.scene.performance.id);
    let all @ [aki, ben, chie] = room.scene.customers().await;
    for customer in all {
        assert_ne!(app.look_into_waiting_room(customer, id).await.unwrap(), Position::Outside);
    }

    app.book(aki, None, &room.scene.order(&[1])).await.unwrap();
    for (customer, given_up) in [(ben, Some(GivenUp::Turn)), (chie, Some(GivenUp::Place)), (chie, None)] {
        assert_eq!(app.leave_waiting_room(customer, id).await.unwrap(), given_up);
    }

    for customer in all {
        assert_eq!(app.look_into_waiting_room(customer, id).await.unwrap(), Position::Outside);
    }
    assert_eq!(room.places(&all).await, [0, 0, 1]);
    assert!(matches!(app.look_into_waiting_room(chie, id).await.unwrap(), Position::Queued { place: 1, .. }));
    room.scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn staff_count_those_who_are_still_there(_: PgPoolOptions, options: PgConnectOptions) {
    let room = Room::new(options).await;
    let all @ [aki, _, chie, _, _] = room.scene.customers().await;
    room.places(&all).await;
    let (app, scene) = (room.app(), room.scene.reloaded().await);
    assert_eq!(app.crowd(scene.operator, &scene.performance).await.unwrap(), Crowd { queued: 3, shopping: 2 });

    room.age("inside", aki, 600).await;
    room.age("seen", chie, ABSENCE_SECONDS).await;

    assert_eq!(app.crowd(scene.operator, &scene.performance).await.unwrap(), Crowd { queued: 2, shopping: 1 });
    assert!(matches!(app.crowd(aki, &scene.performance).await, Err(Error::Forbidden)));
    room.scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn whoever_stops_asking_loses_their_place(_: PgPoolOptions, options: PgConnectOptions) {
    let room = Room::new(options).await;
    let all @ [_, _, chie, dai] = room.scene.customers().await;
    room.places(&all).await;

    room.age("seen", chie, ABSENCE_SECONDS).await;

    assert_eq!(room.places(&[dai, chie]).await, [1, 2]);
    room.scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn without_a_turn_only_held_seats_can_be_confirmed_and_a_replay_passes(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let room = Room::new(options).await;
    let (scene, app, id) = (&room.scene, room.app(), room.scene.performance.id);
    let [aki] = scene.customers().await;
    let order = scene.order(&[1, 2]);
    assert_eq!(refusal(app.hold(aki, id, &order.seats, "").await), Refusal::NotYourTurn);
    room.visit(aki).await;
    app.hold(aki, id, &order.seats, "").await.unwrap();
    room.age("inside", aki, 600).await;

    for other in [scene.order(&[2, 3]), scene.order_best(3)] {
        assert_eq!(refusal(app.book(aki, None, &other).await), Refusal::NotYourTurn);
    }
    let deadline = async || orders::hold::current(&scene.db, aki, id).await.unwrap().unwrap().expires_at;
    let promised = deadline().await;
    app.hold(aki, id, &order.seats, "").await.unwrap();
    assert_eq!(deadline().await, promised);
    assert!(!app.book(aki, None, &order).await.unwrap().replayed);
    assert!(app.book(aki, None, &order).await.unwrap().replayed);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_hold_that_has_run_out_is_no_way_past_the_room(_: PgPoolOptions, options: PgConnectOptions) {
    let Room { scene, .. } = Room::new(options).await;
    let [aki] = scene.customers().await;
    let order = scene.order(&[1]);
    ticketing::shop::hold(&scene.db, Shopper { has_turn: true, ..aki.into() }, order.performance, &order.seats)
        .await
        .unwrap();

    scene.pass_minutes(11).await;

    assert_eq!(refusal(orders::book(&scene.db, aki, &order).await), Refusal::NotYourTurn);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_room_forms_again_when_kv_is_wiped_and_lets_nobody_in_while_it_is_down(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let mut room = Room::new(options).await;
    let [aki, ben, chie] = room.scene.customers().await;
    assert_eq!(room.places(&[aki, ben, chie]).await, [0, 0, 1]);

    room.valkey.flush().await;
    assert_eq!(room.places(&[chie, ben, aki]).await, [0, 0, 1]);

    room.valkey.kill();
    let entered = room.app().enter_waiting_room(aki, room.scene.performance.id).await;
    assert!(matches!(entered, Err(Error::Unavailable(_))), "{entered:?}");
    let booked = room.app().book(aki, None, &room.scene.order(&[1])).await;
    assert!(matches!(booked, Err(Error::Unavailable(_))), "{booked:?}");
    room.scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_stall_that_silences_everyone_costs_nobody_their_place(_: PgPoolOptions, options: PgConnectOptions) {
    let room = Room::new(options).await;
    let all @ [_, _, chie, dai] = room.scene.customers().await;
    room.places(&all).await;

    for customer in [chie, dai] {
        room.age("seen", customer, 300).await;
    }
    let key = format!("room:{}:{{{}}}:asked", Uuid::nil(), room.scene.performance.id);
    let () = room.valkey.client.eval("redis.call('HINCRBYFLOAT', KEYS[1], 'at', -300)", key, ()).await.unwrap();

    assert_eq!(room.places(&[dai, chie]).await, [2, 1]);
    room.scene.finish().await;
}
