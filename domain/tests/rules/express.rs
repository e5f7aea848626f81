//! The usual order is booked on assumptions. Each is broken here in turn, just after a booking has
//! left the performance and its plan in memory.

use domain::{
    booking::{Booking, Shopper, Which, book},
    error::Refusal,
    inventory::PlanEdit,
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::scene::{Scene, invalid_field, refusal, taken};

const ROOM: &str = r#"update performance set waiting_room = '{"shoppers": 1, "minutes": 10}'"#;

impl Scene {
    /// Seat 8 is sold.
    async fn remembered(self) -> Self {
        let [actor] = self.customers().await;
        book(&self.db, Shopper { actor, has_turn: true }, &self.order(&[8])).await.unwrap();
        self
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn the_answer_is_the_booking_that_was_stored(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let ([aki], order) = (scene.customers().await, scene.order(&[7, 2]));
    let all = |it: Booking| format!("{:?}", (it.reference, it.customer, it.name, it.email, it.created_at, it.tickets));

    let answered = book(&scene.db, aki, &order).await.unwrap().booking;

    assert_eq!(all(answered), all(book(&scene.db, aki, &order).await.unwrap().booking));
    scene.finish().await;
}

#[sqlx::test(migrations = "../migrations")]
async fn a_commit_that_fails_confirms_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene
        .sql(
            "create function fail() returns trigger language plpgsql as $$ begin raise 'the disk is full'; end $$;
             create constraint trigger fail after insert on booking
             deferrable initially deferred for each row execute function fail()",
        )
        .await;

    scene.book(aki, &[1]).await.unwrap_err();

    assert_eq!(scene.map().await, "........");
    scene.finish().await;
}

#[sqlx::test(migrations = "../migrations")]
async fn seats_that_have_plainly_gone_are_refused_without_a_wait(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.remembered().await;
    let [aki, ben] = scene.customers().await;
    scene.block(&[2]).await.unwrap();
    scene.hold(ben, &[3]).await.unwrap();
    let mut other = scene.db.begin().await.unwrap();
    let lock = sqlx::query("select from stock where state <> 'free' or held_by is not null for update");
    lock.execute(&mut *other).await.unwrap();

    assert_eq!(taken(scene.book(aki, &[1, 2, 3, 8]).await), scene.seats(&[2, 3, 8]));

    other.rollback().await.unwrap();
    scene.pass_minutes(11).await;
    scene.book(aki, &[1, 3]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../migrations")]
async fn new_terms_bind_the_very_next_order(_: PgPoolOptions, options: PgConnectOptions) {
    let first = Scene::new(options).await;
    let [aki] = first.customers().await;

    for (change, refused) in [
        ("update performance set status = 'paused'", Refusal::NotOnSale),
        ("update performance set sale_opens_at = now() + interval '1 day'", Refusal::NotOnSale),
        ("update performance set needs_confirmed_email = true", Refusal::EmailNotConfirmed),
        ("update performance set max_seats_per_customer = 1", Refusal::LimitExceeded),
        ("update performance set no_single_gaps = true", Refusal::SeatStranded),
        (ROOM, Refusal::NotYourTurn),
    ] {
        let scene = first.another_performance().await.remembered().await;
        scene.sql(change).await;
        assert_eq!(refusal(scene.book(aki, &[2, 3]).await), refused, "{change}, just now");

        let scene = first.another_performance().await;
        scene.sql(change).await;
        assert_eq!(refusal(scene.book(aki, &[2, 3]).await), refused, "{change}, beforehand");
    }
    first.finish().await;
}

#[sqlx::test(migrations = "../migrations")]
async fn a_sale_closes_by_the_clock_alone(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.sql("update performance set sale_closes_at = now() + interval '300 ms'").await;
    // On a slow machine, even this one is too late.
    let _ = scene.book(ben, &[8]).await;

    scene.sql("select pg_sleep_until(sale_closes_at + interval '1 ms') from performance").await;

    assert_eq!(refusal(scene.book(aki, &[1]).await), Refusal::NotOnSale);
    scene.finish().await;
}

#[sqlx::test(migrations = "../migrations")]
async fn a_new_price_and_a_new_plan_bind_the_very_next_order(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.remembered().await;
    let [aki] = scene.customers().await;
    let sold_as = async |seat| {
        let ticket = scene.book(aki, &[seat]).await.unwrap().tickets.remove(0);
        format!("{} {}", ticket.category, ticket.price.minor)
    };

    scene.remove(&[6]).await.unwrap();
    assert_eq!(invalid_field(scene.book(aki, &[6]).await), "seat_ids");
    scene.replan(PlanEdit::SetCategory { seats: scene.seats(&[1]), category: "B".into() }).await.unwrap();
    assert_eq!(sold_as(1).await, "B 3000");
    scene.sql(r#"update performance set prices = '{"S": 7000, "B": 3000}'"#).await;
    assert_eq!(sold_as(2).await, "S 7000");
    scene.finish().await;
}

#[sqlx::test(migrations = "../migrations")]
async fn the_limit_counts_whatever_else_the_customer_has(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(2).await.remembered().await;
    let [aki, ben] = scene.customers().await;
    scene.hold(aki, &[1]).await.unwrap();
    let earlier = scene.book(ben, &[2]).await.unwrap();

    for customer in [aki, ben] {
        assert_eq!(refusal(scene.book(customer, &[3, 4]).await), Refusal::LimitExceeded);
    }
    scene.cancel(ben, &earlier, Which::All).await.unwrap();
    scene.book(ben, &[3, 4]).await.unwrap();
    scene.book(aki, &[1, 2]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../migrations")]
async fn only_a_live_hold_stands_in_for_a_turn(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.hold(ben, &[5]).await.unwrap();
    scene.pass_minutes(11).await;
    scene.hold(aki, &[1, 2]).await.unwrap();
    scene.sql(ROOM).await;
    let scene = scene.remembered().await;

    assert_eq!(refusal(scene.book(ben, &[5]).await), Refusal::NotYourTurn);
    assert_eq!(refusal(scene.book(aki, &[1, 2, 3]).await), Refusal::NotYourTurn);
    scene.book(aki, &[1, 2]).await.unwrap();
    scene.finish().await;
}
