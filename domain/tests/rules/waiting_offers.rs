//! What becomes of seats that the waiting list has offered.

use base::error::Refusal;
use site::publishing;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    orders,
    orders::{Which, hold},
    programme::{Status, Terms},
    waiting_list,
    waiting_list::State,
};

use crate::{
    scene::{Scene, plan, refusal},
    waiting_list::sold_out,
};

#[sqlx::test(migrations = "../../migrations")]
async fn seats_freed_during_a_pause_are_offered_as_it_ends(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, [sale, _]) = sold_out(options).await;
    scene.parties([2]).await;
    let set =
        |status| publishing::set_status(&scene.db, &scene.links, scene.operator, scene.performance.id, None, status);

    set(Status::Paused).await.unwrap();
    scene.give_back(&sale).await;
    assert_eq!(scene.map().await, "..BB");
    set(Status::Published).await.unwrap();

    assert_eq!(scene.map().await, "hhBB");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_offer_passes_on_when_it_lapses_or_its_party_leaves(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, [sale, _]) = sold_out(options).await;
    let [_, ben, _] = scene.parties([2; 3]).await;
    scene.give_back(&sale).await;

    scene.sql("update job set done_at = now()").await;
    scene.pass_minutes(59).await;
    assert_eq!(waiting_list::pass_on(&scene.db).await.unwrap(), []);
    scene.pass_minutes(2).await;
    assert_eq!(waiting_list::pass_on(&scene.db).await.unwrap(), [scene.performance.id]);
    assert_eq!(scene.states().await, [State::Lapsed, State::Offered, State::Waiting]);

    for _ in 0..2 {
        waiting_list::leave(&scene.db, ben, scene.performance.id).await.unwrap();
        assert_eq!(scene.states().await, [State::Lapsed, State::Offered]);
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_offer_waits_while_its_party_needs_a_card_and_cards_are_off(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, [sale, _]) = sold_out(options).await;
    scene.parties([2; 3]).await;
    scene.give_back(&sale).await;
    let an_hour_later = async |change: &'static str| {
        scene.sql(change).await;
        scene.sql("update job set done_at = now()").await;
        for _ in 0..2 {
            scene.pass_minutes(31).await;
            waiting_list::pass_on(&scene.db).await.unwrap();
        }
        scene.states().await
    };

    let can_pay_at_the_door = an_hour_later("insert into feature_flag values ('card_payments', 0)").await;
    assert_eq!(can_pay_at_the_door, [State::Lapsed, State::Offered, State::Waiting]);
    let cannot_pay = an_hour_later("update performance set payment_methods = '{card}'").await;
    assert_eq!(cannot_pay, [State::Lapsed, State::Offered, State::Waiting]);
    let can_pay_again = an_hour_later("delete from feature_flag").await;
    assert_eq!(can_pay_again, [State::Lapsed, State::Lapsed, State::Offered]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn keeping_only_some_offered_seats_keeps_the_deadline_and_passes_on_the_rest(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, [sale, _]) = sold_out(options).await;
    let [aki, _] = scene.parties([2, 1]).await;
    scene.give_back(&sale).await;
    let deadline = async || hold::current(&scene.db, aki, scene.performance.id).await.unwrap().unwrap().expires_at;
    let promised = deadline().await;

    scene.hold(aki, &[1]).await.unwrap();

    assert_eq!(deadline().await, promised);
    assert_eq!(scene.states().await, [State::Offered; 2]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn offered_seats_do_not_have_the_key_of_an_earlier_hold(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SS")).await;
    let [aki, ben] = scene.customers().await;
    let key = async || hold::current(&scene.db, aki, scene.performance.id).await.unwrap().unwrap().key;
    scene.hold(aki, &[1]).await.unwrap();
    let before = key().await;
    scene.pass_minutes(11).await;
    let booking = scene.book(ben, &[1, 2]).await.unwrap();
    scene.join(aki, 1, false).await.unwrap();

    scene.cancel(ben, &booking, Which::One(booking.tickets[1].id)).await.unwrap();

    assert_ne!(key().await, before);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn without_a_turn_the_best_seats_are_among_those_offered(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, sales) = sold_out(options).await;
    let [aki] = scene.parties([2]).await;
    scene.give_back(&sales[0]).await;
    scene.give_back(&sales[1]).await;
    scene.sql(r#"update performance set waiting_room = '{"shoppers": 1, "minutes": 10}'"#).await;
    let offered = hold::current(&scene.db, aki, scene.performance.id).await.unwrap().unwrap().seats;

    assert_eq!(refusal(orders::book(&scene.db, aki, &scene.order_best(3)).await), Refusal::NotYourTurn);
    let receipt = orders::book(&scene.db, aki, &scene.order_best(1)).await.unwrap();

    assert!(offered.contains(&receipt.booking.tickets[0].seat_id));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_offer_that_a_pause_has_stopped_follows_the_close_and_promises_no_date(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, [sale, _]) = sold_out(options).await;
    scene.parties([2]).await;
    scene.give_back(&sale).await;
    scene.set_status(Status::Paused).await;
    assert!(scene.letters("seats-offered").await[0].1.contains("60 minutes after the sale"));

    scene.amend(24 * 7, None).await.unwrap();
    assert_eq!(scene.count("stock, performance where held_until = starts_at").await, 2);

    let (starts_at, terms) = (scene.performance.starts_at.utc().into(), &scene.performance.terms);
    let terms = Terms {
        prices: terms.prices.clone(),
        sale_closes_at: Some(scene.performance.as_of.into()),
        ..Terms::default()
    };
    let closing = |_: &_| Ok(publishing::Amendment { starts_at, terms, status: None });
    publishing::amend(&scene.db, &scene.links, scene.operator, scene.performance.id, None, closing).await.unwrap();
    scene.pass_minutes(61).await;

    scene.sell("Ben", &[1, 2]).await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_mail_says_when_the_offered_seats_are_apart(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("SSSS")).await;
    let [ends, middle] = scene.customers().await;
    let sales =
        [(ends, scene.book(ends, &[1, 4]).await.unwrap()), (middle, scene.book(middle, &[2, 3]).await.unwrap())];
    scene.parties([2, 2]).await;

    for sale in &sales {
        scene.give_back(sale).await;
    }

    let letters = scene.letters("seats-offered").await;
    assert_eq!(letters.len(), 2);
    for (_, text) in letters {
        assert_eq!(text.contains("not all side by side"), text.contains("seat 4"), "{text}");
    }
    scene.finish().await;
}
