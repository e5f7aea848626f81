//! Rule 3: one key and one request make one booking, however and whenever they arrive.

use base::{Error, messages::Language};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::orders::{IdempotencyKey, Order, Which, book};

use crate::scene::{Scene, invalid_field, taken};

#[sqlx::test(migrations = "../../migrations")]
async fn one_order_sent_four_times_is_one_booking_and_one_mail(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let order = scene.order(&[1, 2]);

    let mut results = scene.at_once([(); 3].map(|()| book(&scene.db, aki, &order))).await;
    results.push(book(&scene.db, aki, &order).await);

    let receipts: Vec<_> = results.into_iter().map(Result::unwrap).collect();
    assert!(receipts.iter().all(|receipt| receipt.booking.id == receipts[0].booking.id));
    assert!(receipts.iter().all(|receipt| receipt.booking.live_tickets().count() == 2));
    assert_eq!(receipts.iter().filter(|receipt| receipt.replayed).count(), 3);
    assert_eq!([scene.count("booking").await, scene.count("job").await], [1, 1]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_same_seats_in_another_order_are_the_same_request(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let order = scene.order(&[1, 2]);
    book(&scene.db, aki, &order).await.unwrap();

    let shuffled = Order { key: order.key, ..scene.order(&[2, 1, 2]) };
    assert!(book(&scene.db, aki, &shuffled).await.unwrap().replayed);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_key_with_another_request_is_refused(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let matinee = scene.another_performance().await;
    let [aki] = scene.customers().await;
    let order = scene.order(&[1]);
    book(&scene.db, aki, &order).await.unwrap();

    for other in [scene.order(&[2]), scene.order(&[1, 2]), matinee.order(&[1])] {
        let result = book(&scene.db, aki, &Order { key: order.key.clone(), ..other }).await;
        assert!(matches!(result, Err(Error::KeyReused)), "{result:?}");
    }
    assert_eq!(scene.count("ticket").await, 1);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn of_two_requests_at_once_under_one_key_one_is_refused(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let first = scene.order(&[1]);
    let second = Order { key: first.key.clone(), ..scene.order(&[2]) };

    let results = scene.at_once([&first, &second].map(|order| book(&scene.db, aki, order))).await;

    assert!(matches!(results[..], [Ok(_), Err(Error::KeyReused)] | [Err(Error::KeyReused), Ok(_)]), "{results:?}");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_replay_after_cancelling_returns_the_cancelled_booking(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let order = scene.order(&[1]);
    let booking = book(&scene.db, aki, &order).await.unwrap().booking;
    scene.cancel(aki, &booking, Which::All).await.unwrap();

    let again = book(&scene.db, aki, &order).await.unwrap();
    assert!(again.replayed && again.booking.has_ended());
    assert_eq!(again.booking.id, booking.id);
    assert_eq!(scene.map().await, "........");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_replay_comes_before_the_limit_and_the_sale_window(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_limit(1).await;
    let [aki] = scene.customers().await;
    let order = scene.order(&[1]);
    let id = book(&scene.db, aki, &order).await.unwrap().booking.id;

    assert_eq!(book(&scene.db, aki, &order).await.unwrap().booking.id, id);
    scene.sql("update performance set sale_closes_at = now()").await;
    assert_eq!(book(&scene.db, aki, &order).await.unwrap().booking.id, id);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_failure_stores_no_key(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    scene.hold(ben, &[1]).await.unwrap();
    let order = scene.order(&[1]);

    let twins = scene.at_once([(); 2].map(|()| book(&scene.db, aki, &order))).await;
    assert_eq!(twins.into_iter().flat_map(taken).collect::<Vec<_>>(), scene.seats(&[1, 1]));
    assert_eq!(scene.count("idempotency_key").await, 0);

    let other = Order { key: order.key, ..scene.order(&[2]) };
    assert!(!book(&scene.db, aki, &other).await.unwrap().replayed);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_key_belongs_to_its_caller(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki, ben] = scene.customers().await;
    let order = scene.order(&[1]);
    book(&scene.db, aki, &order).await.unwrap();

    assert_eq!(taken(book(&scene.db, ben, &order).await), scene.seats(&[1]));
    let own = book(&scene.db, ben, &Order { key: order.key, ..scene.order(&[2]) }).await.unwrap();
    assert_eq!((own.replayed, own.booking.customer), (false, Some(ben.id)));
    scene.finish().await;
}

#[test]
fn a_key_is_1_to_255_printable_characters() {
    assert!(IdempotencyKey::parse(&"k".repeat(255)).is_ok());
    for key in ["", "a\0b", "a\nb", &"k".repeat(256)] {
        assert_eq!(invalid_field(IdempotencyKey::parse(key)), "key");
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_resend_in_another_language_is_the_same_request(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let order = Order { language: Language::find("ja"), ..scene.order(&[1]) };
    book(&scene.db, aki, &order).await.unwrap();

    let again = book(&scene.db, aki, &Order { language: Language::find("en"), ..order }).await.unwrap();
    assert_eq!((again.replayed, again.booking.language), (true, Language::find("ja")));
    scene.finish().await;
}
