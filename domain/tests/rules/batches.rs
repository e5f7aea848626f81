//! Many orders in one transaction.

use base::actor::Actor;
use site::storefront::Storefront;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::orders::{Booking, Order, Placed, Shopper, Wanted, batch::book_all, book, hold, party};
use uuid::Uuid;

use crate::{scene::Scene, valkey::Valkey};

const ROOM: &str = r#"update performance set waiting_room = '{"shoppers": 1, "minutes": 10}'"#;

fn queued(shopper: impl Into<Shopper>, order: Order) -> Placed {
    Placed::by_customer(shopper.into(), order).unwrap()
}

impl Scene {
    /// For each order: "booked", the code of its refusal, or "alone".
    async fn settle(&self, orders: impl IntoIterator<Item = Placed>) -> Vec<&'static str> {
        let outcomes = book_all(&mut self.db.acquire().await.unwrap(), &Vec::from_iter(orders), || ()).await;
        let name = |outcome: base::Result<_>| outcome.map_or_else(|refusal| refusal.code(), |_| "booked");
        outcomes.into_iter().map(|outcome| outcome.map_or("alone", name)).collect()
    }

    async fn batch(&self, orders: &[(Actor, &[usize])]) -> Vec<&'static str> {
        self.settle(orders.iter().map(|&(customer, seats)| queued(customer, self.order(seats)))).await
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_order_gets_its_own_booking_as_it_was_stored(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (other, [aki, ben]) = (scene.another_performance().await, scene.customers().await);
    let mut orders =
        [queued(aki, scene.order(&[7, 2])), queued(aki, other.order(&[2])), queued(ben, scene.order(&[1]))];
    orders[2].request_id = Some("0123-abcd".into());
    let all = |it: Booking| format!("{:?}", (it.reference, it.customer, it.name, it.email, it.created_at, it.tickets));

    let outcomes = book_all(&mut scene.db.acquire().await.unwrap(), &orders, || ()).await;

    for ((outcome, placed), customer) in outcomes.into_iter().zip(orders).zip([aki, aki, ben]) {
        let replay = book(&scene.db, customer, &placed.order).await.unwrap();
        assert!(replay.replayed);
        assert_eq!(all(outcome.unwrap().unwrap()), all(replay.booking));
    }
    assert_eq!([scene.map().await, other.map().await], ["BB....B.", ".B......"]);
    assert_eq!(scene.count("job where request_id = '0123-abcd'").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_seat_goes_to_the_first_who_can_have_their_whole_order(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben, cho, dai] = scene.customers().await;
    scene.block(&[5]).await.unwrap();
    scene.hold(dai, &[6]).await.unwrap();

    let outcomes =
        scene.batch(&[(aki, &[1, 5]), (ben, &[1, 2]), (cho, &[2, 3]), (aki, &[6]), (cho, &[3]), (dai, &[6])]).await;

    assert_eq!(outcomes, ["seat_taken", "booked", "seat_taken", "seat_taken", "booked", "booked"]);
    assert_eq!(scene.map().await, "BBB.xB..");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_limit_counts_holds_earlier_bookings_and_the_batch_itself(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(2).await;
    let [aki, ben] = scene.customers().await;
    scene.hold(aki, &[1]).await.unwrap();
    scene.book(ben, &[2]).await.unwrap();

    let outcomes =
        scene.batch(&[(aki, &[3, 4]), (aki, &[1]), (aki, &[3]), (aki, &[4]), (ben, &[5]), (ben, &[6])]).await;

    assert_eq!(outcomes, ["limit_exceeded", "booked", "booked", "limit_exceeded", "booked", "limit_exceeded"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_terms_bind_a_batch(_: PgPoolOptions, options: PgConnectOptions) {
    let first = Scene::new(options).await;
    let [aki] = first.customers().await;
    for (change, outcome) in [
        ("update performance set status = 'paused'", "not_on_sale"),
        ("update performance set sale_opens_at = now() + interval '1 day'", "not_on_sale"),
        ("update performance set sale_closes_at = now()", "not_on_sale"),
        ("update performance set needs_confirmed_email = true", "email_not_confirmed"),
        ("update performance set no_single_gaps = true", "seat_stranded"),
        (ROOM, "not_your_turn"),
    ] {
        let scene = first.another_performance().await;
        scene.sql(change).await;
        assert_eq!(scene.batch(&[(aki, &[2, 3])]).await, [outcome], "{change}");
    }
    first.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_turn_or_a_live_hold_passes_the_room_and_the_holds_key_is_spent(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben, cho] = scene.customers().await;
    scene.hold(ben, &[5]).await.unwrap();
    scene.pass_minutes(11).await;
    scene.hold(aki, &[1, 2]).await.unwrap();
    let key = async || hold::current(&scene.db, aki, scene.performance.id).await.unwrap().unwrap().key;
    let before = key().await;
    scene.sql(ROOM).await;

    let in_turn = queued(Shopper { has_turn: true, ..cho.into() }, scene.order(&[7]));
    let orders =
        [queued(ben, scene.order(&[5])), queued(aki, scene.order(&[1, 3])), queued(aki, scene.order(&[1])), in_turn];

    assert_eq!(scene.settle(orders).await, ["not_your_turn", "not_your_turn", "booked", "booked"]);
    assert_ne!(key().await.as_str()[..36], before.as_str()[..36]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn resends_and_twins_go_alone(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let (placed, new) = (scene.order(&[1]), scene.order(&[2]));
    book(&scene.db, aki, &placed).await.unwrap();

    let outcomes = scene.settle([placed, new.clone(), new].map(|order| queued(aki, order))).await;

    assert_eq!(outcomes, ["alone", "booked", "alone"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn parties_get_the_seats_that_they_would_get_one_by_one(_: PgPoolOptions, options: PgConnectOptions) {
    let together = Scene::new(options).await;
    let (apart, [aki, ben, cho, dai]) = (together.another_performance().await, together.customers().await);
    let orders = |scene: &Scene| {
        let best = |size| Order { seats: Wanted::Best(party(size, "", false).unwrap()), ..scene.order(&[1]) };
        [(aki, scene.order(&[2])), (ben, best(2)), (cho, best(2)), (dai, best(1)), (aki, best(8)), (ben, best(1))]
    };
    for scene in [&together, &apart] {
        scene.hold(dai, &[8]).await.unwrap();
    }

    let outcomes = together.settle(orders(&together).map(|(customer, order)| queued(customer, order))).await;

    assert_eq!(outcomes, ["booked", "booked", "booked", "alone", "alone", "booked"]);
    for ((customer, order), _) in orders(&apart).into_iter().zip(outcomes).filter(|(_, it)| *it == "booked") {
        book(&apart.db, customer, &order).await.unwrap();
    }
    assert_eq!(together.map().await, apart.map().await);
    together.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_order_whose_key_customer_or_seat_is_busy_holds_up_no_other(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (other, [aki, ben, cho]) = (scene.another_performance().await, scene.customers().await);
    let (gate, stalled) = (scene.stall_commit_of(aki).await, scene.order(&[1]));
    let meanwhile = async {
        scene.until_waiting(1).await;
        let same_key = queued(aki, Order { key: stalled.key.clone(), ..other.order(&[1]) });
        let orders =
            [same_key, queued(aki, scene.order(&[2])), queued(ben, scene.order(&[1])), queued(cho, scene.order(&[3]))];
        let outcomes = scene.settle(orders).await;
        gate.open().await;
        outcomes
    };

    let (booked, outcomes) = futures::join!(Box::pin(book(&scene.db, aki, &stalled)), Box::pin(meanwhile));

    booked.unwrap();
    assert_eq!(outcomes, ["alone", "alone", "alone", "booked"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_batch_keeps_out_while_staff_change_the_performance(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let mut staff = scene.db.begin().await.unwrap();
    sqlx::query("select pg_advisory_xact_lock(performance_lock(id)) from performance")
        .execute(&mut *staff)
        .await
        .unwrap();

    assert_eq!(scene.batch(&[(aki, &[1])]).await, ["alone"]);

    staff.rollback().await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_commit_that_fails_confirms_and_refuses_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene
        .sql(
            "create function fail() returns trigger language plpgsql as $$ begin raise 'the disk is full'; end $$;
             create constraint trigger fail after insert on booking
             deferrable initially deferred for each row execute function fail()",
        )
        .await;

    assert_eq!(scene.batch(&[(aki, &[1]), (ben, &[1])]).await, ["alone", "alone"]);

    assert_eq!(scene.map().await, "........");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_batch_that_books_nothing_leaves_no_lock_on_its_connection(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.block(&[1]).await.unwrap();
    let mut kept = scene.db.acquire().await.unwrap();

    let outcomes = book_all(&mut kept, &[queued(aki, scene.order(&[1]))], || ()).await;

    assert!(matches!(outcomes[..], [Some(Err(_))]));
    let locks =
        "pg_locks join pg_database on oid = database where datname = current_database() and locktype = 'advisory'";
    assert_eq!(scene.count(locks).await, 0);
    drop(kept);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_rush_on_one_connection_answers_those_in_batches_and_those_alone(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, valkey) = (Scene::new(options.clone()).await, Valkey::start().await);
    let one = PgPoolOptions::new().max_connections(1).connect_lazy_with(options);
    let storefront = Storefront::new(one.clone(), &valkey.client, Uuid::nil(), 1.0);
    let customers: [Actor; 8] = scene.customers().await;
    let best = || Order { seats: Wanted::Best(party(1, "B", false).unwrap()), ..scene.order(&[1]) };
    let orders = Vec::from_iter((1..=6).map(|seat| scene.order(&[seat])).chain([best(), best()]));

    let receipts = customers.iter().zip(&orders).map(|(customer, order)| storefront.book(*customer, None, order));
    let receipts = futures::future::try_join_all(receipts).await.unwrap();

    let owners = Vec::from_iter(receipts.iter().map(|receipt| receipt.booking.customer));
    assert_eq!(owners, customers.map(|customer| Some(customer.id)));
    assert_eq!(scene.map().await, "BBBBBBBB");
    one.close().await;
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_hold_that_has_run_out_keeps_no_batch_from_its_seat(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.hold(aki, &[1]).await.unwrap();
    scene.pass_minutes(10).await;

    assert_eq!(scene.batch(&[(ben, &[1])]).await, ["booked"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn nobody_loses_a_seat_to_an_account_that_has_just_been_closed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.sql("update account set disabled_at = now() where role = 'customer'").await;
    let [ben] = scene.customers().await;

    assert_eq!(scene.batch(&[(aki, &[1]), (ben, &[1])]).await, ["alone", "alone"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_order_goes_alone_if_its_key_is_used_between_the_look_and_the_lock(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    // Holds that moment open: the batch has its snapshot, and waits here until the twin has committed.
    scene
        .sql(
            "create or replace function key_lock(caller uuid, key text) returns bigint
             return (select hashtext(key) from pg_advisory_xact_lock(hashtext(key)))",
        )
        .await;

    for (booked, wanted) in [(1, 1), (2, 3)] {
        let first = scene.order(&[booked]);
        let twin = queued(aki, Order { key: first.key.clone(), ..scene.order(&[wanted]) });
        let (receipt, outcomes) = scene.in_turn(book(&scene.db, aki, &first), scene.settle([twin])).await;
        receipt.unwrap();
        assert_eq!(outcomes, ["alone"], "seat {wanted}");
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn single_gaps_are_judged_after_the_orders_before(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben, cho] = scene.customers().await;
    scene.sql("update performance set no_single_gaps = true").await;

    // Seat 3 would not be stranded in the empty row.
    let outcomes = scene.batch(&[(aki, &[1, 2]), (ben, &[4, 5]), (cho, &[3, 4])]).await;

    assert_eq!(outcomes, ["booked", "seat_stranded", "booked"]);
    scene.finish().await;
}
