//! What an order costs, and the limits on ticket types and codes.

use base::{Result, actor::Actor, error::Refusal};
use chrono::TimeDelta;
use futures::future::join_all;
use site::publishing::{self, Amendment};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{self, DeskSale, discounts},
    orders::{self, Booking, Choices, Order, Which},
    pricing::{Discount, Method, RefundTerms, Tariff, TicketType},
    programme::{Performance, Terms},
};

use crate::{
    scene::{Scene, invalid_field, refusal},
    staff_scene::contact,
};

fn ticket_type(name: &str, price: i64) -> TicketType {
    TicketType { name: name.into(), prices: [("S".into(), price)].into(), ..TicketType::default() }
}

async fn amend(scene: &Scene, later: TimeDelta, tariff: Tariff) -> Result<Performance> {
    let change = |old: &Performance| {
        let terms = Terms { tariff, ..old.terms.shifted(later) };
        Ok(Amendment { starts_at: (old.starts_at.utc() + later).into(), terms, status: None })
    };
    publishing::amend(&scene.db, &scene.links, scene.operator, scene.performance.id, None, change).await
}

fn choices(scene: &Scene, tickets: &[(usize, &str)], code: &str) -> (Vec<usize>, Choices) {
    let types = tickets.iter().map(|&(seat, name)| (scene.seat(seat), name.to_owned()));
    (tickets.iter().map(|&(seat, _)| seat).collect(), Choices::new(types, code, Method::Door))
}

async fn buy(scene: &Scene, customer: Actor, tickets: &[(usize, &str)], code: &str) -> Result<Booking> {
    let (seats, choices) = choices(scene, tickets, code);
    Ok(orders::book(&scene.db, customer, &Order { choices, ..scene.order(&seats) }).await?.booking)
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_seat_has_its_types_price_and_only_priced_tickets_have_fees(_: PgPoolOptions, options: PgConnectOptions) {
    let student = TicketType { on_the_day: [("S".into(), 2500)].into(), ..ticket_type("Student", 2000) };
    let guest = TicketType { desk_only: true, ..ticket_type("Guest", 0) };
    let on_the_day = [("S".into(), 6500)].into();
    let tariff =
        Tariff { ticket_types: vec![student, guest], on_the_day, ticket_fee: 110, order_fee: 220, ..Tariff::default() };
    let scene = Scene::new(options).await.with_seller().await.with_tariff(tariff).await;
    let [aki] = scene.customers().await;

    for refused in [(1, "Guest"), (1, "Senior"), (7, "Student")] {
        assert_eq!(invalid_field(buy(&scene, aki, &[refused], "").await), "type", "{refused:?}");
    }
    let booking = buy(&scene, aki, &[(1, ""), (2, "Student")], "").await.unwrap();
    assert_eq!((booking.total().minor, booking.due().minor), (6000 + 2000 + 2 * 110 + 220, 8440));
    assert_eq!(scene.cancel(aki, &booking, Which::One(booking.tickets[0].id)).await.unwrap().total().minor, 2330);
    assert_eq!(scene.cancel(aki, &booking, Which::All).await.unwrap().total().minor, 0);

    let sale = DeskSale { choices: choices(&scene, &[(3, "Guest")], "").1, ..scene.sale(contact("Ben", ""), &[3]) };
    assert_eq!(box_office::sell(&scene.db, scene.operator, &sale).await.unwrap().booking.total().minor, 0);

    scene.sql("update performance set starts_at = now()").await;
    let sale =
        DeskSale { choices: choices(&scene, &[(5, "Student")], "").1, ..scene.sale(contact("Cho", ""), &[4, 5, 7]) };
    let on_the_day = box_office::sell(&scene.db, scene.operator, &sale).await.unwrap().booking;
    assert_eq!(Vec::from_iter(on_the_day.tickets.iter().map(|ticket| ticket.price.minor)), [6500, 2500, 3000]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_limited_type_is_not_oversold_in_a_race_and_comes_back_when_cancelled(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let ticket_types = vec![TicketType { max_tickets: Some(2), ..ticket_type("U-25", 3000) }];
    let scene =
        Scene::new(options).await.with_seller().await.with_tariff(Tariff { ticket_types, ..Tariff::default() }).await;
    let (scene, buyers) = (&scene, scene.customers::<6>().await);

    let outcomes = join_all(
        (1..).zip(buyers).map(async |(seat, buyer)| (seat, buyer, buy(scene, buyer, &[(seat, "U-25")], "").await)),
    );
    let (won, lost): (Vec<_>, Vec<_>) = outcomes.await.into_iter().partition(|(.., outcome)| outcome.is_ok());
    assert_eq!(won.len(), 2);
    let (seat, loser, outcome) = lost.into_iter().next().unwrap();
    assert_eq!(refusal(outcome), Refusal::TypeSoldOut);

    scene.cancel(won[0].1, won[0].2.as_ref().unwrap(), Which::All).await.unwrap();
    buy(scene, loser, &[(seat, "U-25")], "").await.unwrap();
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_customers_limit_on_a_code_holds_across_dates_at_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (other, [aki, ben]) = (scene.another_performance().await, scene.customers().await);
    let code = discounts::Details {
        code: "ONCE",
        discount: Discount::Percent(15),
        max_uses_per_customer: Some(1),
        ..Default::default()
    };
    discounts::create(&scene.db, scene.operator, None, &code).await.unwrap();

    let outcomes = join_all([&scene, &other].map(async |date| buy(date, aki, &[(1, ""), (7, "")], "once").await)).await;
    assert_eq!(Vec::from_iter(outcomes.iter().flatten().map(|booking| booking.total().minor)), [7650]);
    assert_eq!(buy(&scene, ben, &[(2, "")], "once").await.unwrap().tickets[0].discount.minor, 900);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_type_outlasts_its_tickets_and_its_prices_their_category(_: PgPoolOptions, options: PgConnectOptions) {
    let tariff = |types: &[TicketType]| Tariff { ticket_types: types.to_vec(), ..Tariff::default() };
    let student = TicketType { prices: [("S".into(), 2000), ("B".into(), 1000)].into(), ..ticket_type("Student", 0) };
    let scene = Scene::new(options)
        .await
        .with_seller()
        .await
        .with_tariff(tariff(&[student, ticket_type("Senior", 5000)]))
        .await;
    let [aki] = scene.customers().await;
    buy(&scene, aki, &[(1, "Student")], "").await.unwrap();

    let renamed = amend(&scene, TimeDelta::zero(), tariff(&[ticket_type("Students", 2000)])).await;
    assert_eq!(invalid_field(renamed), "ticket_types");
    scene.sql("create table kept as table production; update production set categories = categories - 1").await;
    amend(&scene, TimeDelta::zero(), tariff(&[ticket_type("Student", 2500)])).await.unwrap();
    scene.sql("update production set categories = (select categories from kept)").await;

    let types = scene.reloaded().await.performance.terms.tariff.ticket_types;
    assert_eq!(
        Vec::from_iter(types.into_iter().map(|each| each.prices)),
        [[("B".into(), 1000), ("S".into(), 2500)].into()]
    );
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn after_a_change_of_time_cancelling_is_free_and_nobody_pays_after_the_start(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let no_refund = Tariff { refunds: RefundTerms::Nothing, ..Tariff::default() };
    let scene = Scene::new(options).await.with_seller().await.with_tariff(no_refund.clone()).await;
    let [aki, ben] = scene.customers().await;
    let (paid, unpaid) = (scene.book(aki, &[1]).await.unwrap(), scene.book(ben, &[2]).await.unwrap());
    scene.take_cash(paid.id, 6000).await.unwrap();
    scene.sql("update booking set status = 'awaiting_payment', pay_by = now() + interval '3 days' where id not in (select booking_id from payment)").await;

    let moved = amend(&scene, TimeDelta::days(-29), no_refund).await.unwrap();

    assert_eq!(scene.as_it_stands(unpaid.id).await.pay_by, Some(moved.starts_at));
    assert_eq!(scene.cancel(aki, &paid, Which::All).await.unwrap().due().minor, -6000);

    scene.sql("update performance set starts_at = now() - interval '2 years'").await;
    while site::privacy::erase_expired(&scene.db).await.unwrap() {}
    assert!(scene.as_it_stands(unpaid.id).await.is_erased && !scene.as_it_stands(paid.id).await.is_erased);
    scene.pay_back(paid.id, 6000, None).await.unwrap();
    while site::privacy::erase_expired(&scene.db).await.unwrap() {}
    assert!(scene.as_it_stands(paid.id).await.is_erased);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_that_is_refunded_and_then_cancelled_is_paid_back_once(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2]).await.unwrap();
    scene.take_cash(booking.id, 12_000).await.unwrap();
    scene.pay_back(booking.id, 6000, None).await.unwrap();

    scene.cancel(aki, &booking, Which::One(booking.tickets[0].id)).await.unwrap();

    assert_eq!(scene.balance(&booking).await, [6000, 6000, 0]);
    scene.finish().await;
}
