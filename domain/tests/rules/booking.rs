//! Rules 1, 2 and 8: a seat is sold once, a booking is whole or absent, and no screen decides it.

use base::{Error, ids::SeatId, messages::Language};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    orders,
    orders::{Placed, SeatChoice, Which, batch::book_all},
    stock::{Availability, SeatStatus},
};

use crate::scene::{Scene, invalid_field, taken};

#[sqlx::test(migrations = "../../migrations")]
async fn a_booking_has_a_ticket_per_seat_at_the_price_of_its_sale(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let id = scene.book(aki, &[7, 2]).await.unwrap().id;
    scene.sql("update price set amount = 1").await;

    let booking = orders::get(&scene.db, aki, id).await.unwrap();
    let tickets =
        booking.tickets.iter().map(|ticket| format!("{} {}", Language::english().say(&ticket.place), ticket.price));
    assert_eq!(tickets.collect::<Vec<_>>(), ["Stalls, row A, seat 2 ¥6,000", "Balcony, row A, seat 1 ¥3,000"]);
    assert_eq!(booking.total().minor, 9000);
    assert_eq!(scene.map().await, ".B....B.");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn one_taken_seat_of_three_books_none_and_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.book(aki, &[3]).await.unwrap();

    let error = scene.book(ben, &[1, 2, 3]).await.unwrap_err();
    assert_eq!(error.to_string(), "Already taken: Stalls, row A, seat 3.");
    assert_eq!(taken(Err::<(), _>(error)), scene.seats(&[3]));
    assert_eq!(scene.map().await, "..B.....");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_same_seat_in_another_performance_is_another_seat(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let matinee = scene.another_performance().await;
    let [aki, ben] = scene.customers().await;

    let first = scene.book(aki, &[1]).await.unwrap();
    matinee.book(ben, &[1]).await.unwrap();
    assert_eq!([scene.map().await, matinee.map().await], ["B.......", "B......."]);

    scene.cancel(aki, &first, Which::All).await.unwrap();
    assert_eq!([scene.map().await, matinee.map().await], ["........", "B......."]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_index_alone_refuses_a_second_live_ticket(_: PgPoolOptions, options: PgConnectOptions) {
    const COPY: &str = "insert into ticket (id, booking_id, performance_id, seat_id, category, price, secret)
        select gen_random_uuid(), booking_id, performance_id, seat_id, category, price, 'COPY'
        from ticket";
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.book(aki, &[1]).await.unwrap();

    let error = sqlx::query(COPY).execute(&scene.db).await.unwrap_err();
    assert_eq!(error.as_database_error().unwrap().constraint(), Some("one_live_ticket_per_seat"));

    scene.sql("update ticket set cancelled_at = now()").await;
    scene.sql(COPY).await;
    assert_eq!(scene.count("ticket").await, 2, "a cancelled ticket occupies nothing");
    scene.db.close().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn wrong_stock_cannot_sell_a_seat_twice(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.book(aki, &[1]).await.unwrap();
    scene.sql("update stock set state = 'free'").await;

    assert_eq!(taken(scene.book(ben, &[1]).await), scene.seats(&[1]));

    scene.sql("update stock set state = 'booked' where seat_id in (select seat_id from ticket)").await;
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_failure_after_the_stock_change_leaves_everything_as_before(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.hold(aki, &[1]).await.unwrap();
    let order = scene.order(&[1, 2]);
    let state = async || {
        let mut counts = Vec::new();
        for table in ["booking", "ticket", "idempotency_key", "audit_entry", "job"] {
            counts.push(scene.count(table).await);
        }
        (scene.map().await, counts)
    };
    let before = state().await;
    scene.sql("create function fail() returns trigger language plpgsql as $$ begin raise 'broken'; end $$").await;

    for trigger in [
        "create trigger fail after insert on ticket execute function fail()",
        "create trigger fail after insert on audit_entry execute function fail()",
        "create trigger fail after insert on job execute function fail()",
        "create constraint trigger fail after insert on booking
         deferrable initially deferred for each row execute function fail()",
    ] {
        scene.sql(trigger).await;
        let result = orders::book(&scene.db, aki, &order).await;
        assert!(matches!(result, Err(Error::Internal(_))), "{trigger}: {result:?}");
        assert_eq!(state().await, before, "{trigger}");
        scene
            .sql(
                "drop trigger if exists fail on ticket; drop trigger if exists fail on audit_entry;
                 drop trigger if exists fail on job; drop trigger if exists fail on booking",
            )
            .await;
    }

    assert!(!orders::book(&scene.db, aki, &order).await.unwrap().replayed);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn what_the_screen_showed_decides_nothing_either_way(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    let first = scene.book(aki, &[1]).await.unwrap();
    let shown = Availability::of(&scene.db, &scene.performance).await.unwrap();
    assert_eq!([1, 2].map(|seat| shown.status(scene.seat(seat))), [SeatStatus::Booked, SeatStatus::Free]);
    scene.cancel(aki, &first, Which::All).await.unwrap();
    scene.book(aki, &[2]).await.unwrap();

    assert_eq!(taken(scene.book(ben, &[2]).await), scene.seats(&[2]));
    scene.book(ben, &[1]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_blocked_seat_can_be_neither_held_nor_booked(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.sql("update stock set state = 'blocked', block_name = 'Camera'").await;

    assert_eq!(taken(scene.hold(aki, &[1]).await), scene.seats(&[1]));
    assert_eq!(taken(scene.book(aki, &[1]).await), scene.seats(&[1]));
    assert_eq!(scene.map().await, "xxxxxxxx");
    scene.finish().await;
}

#[test]
fn a_choice_is_one_to_fifty_different_seats() {
    let choose = |count| SeatChoice::new((0..count).chain(0..count).map(SeatId));
    assert_eq!(choose(50).unwrap().len(), 50);
    assert_eq!(invalid_field(choose(0)), "seat_ids");
    assert_eq!(choose(51).unwrap_err().to_string(), "One booking can have at most 50 seats.");
}

#[sqlx::test(migrations = "../../migrations")]
async fn no_way_of_booking_commits_without_waiting_for_the_disk(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options.options([("synchronous_commit", "on")])).await;
    let [aki] = scene.customers().await;
    scene
        .sql(
            "create function durable() returns trigger language plpgsql as $$ begin
                 assert current_setting('synchronous_commit') <> 'off';
                 return null;
             end $$;
             create constraint trigger durable after insert on booking
             deferrable initially deferred for each row execute function durable()",
        )
        .await;

    scene.book(aki, &[1]).await.unwrap();
    scene.sell("Ben", &[2]).await.unwrap();
    let batch = [Placed::by_customer(aki.into(), scene.order(&[3])).unwrap()];
    book_all(&mut scene.db.acquire().await.unwrap(), &batch, || ()).await;

    assert_eq!(scene.map().await, "BBB.....");
    scene.finish().await;
}
