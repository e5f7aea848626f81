//! Money that is put right afterwards: a payment that was a mistake, and a ticket that gets another price.

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{Move, discounts, discounts::Details},
    orders::{Booking, Choices, Which},
    payments::desk::{self, Undone},
    pricing::{Discount, Method, RefundTerms, Tariff},
};

use crate::scene::Scene;

async fn undo_last_payment(scene: &Scene, booking: &Booking) -> Undone {
    let payment = desk::holdings(&scene.db, scene.operator, booking.id).await.unwrap()[0].payment;
    desk::undo(&scene.db, scene.operator, booking.id, payment).await.unwrap().unwrap()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_fee_that_was_kept_of_a_mistaken_payment_is_undone_with_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_seller().await;
    for (seat, refunds, kept) in [(1, RefundTerms::LessFee(500), 500), (3, RefundTerms::Nothing, 6000)] {
        let (scene, [aki]) =
            (scene.with_tariff(Tariff { refunds, ..Tariff::default() }).await, scene.customers().await);
        let booking = scene.book(aki, &[seat, seat + 1]).await.unwrap();
        scene.take_cash(booking.id, 12_000).await.unwrap();
        scene.cancel(aki, &booking, Which::One(booking.tickets[0].id)).await.unwrap();
        assert_eq!(scene.balance(&booking).await[0], 6000 + kept);

        assert_eq!(undo_last_payment(&scene, &booking).await.fee.unwrap().minor, kept);

        assert_eq!(scene.balance(&booking).await, [6000, 0, 6000]);
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_fee_that_was_kept_of_earlier_money_outlasts_a_later_mistake(_: PgPoolOptions, options: PgConnectOptions) {
    let tariff = Tariff { refunds: RefundTerms::LessFee(500), ..Tariff::default() };
    let scene = Scene::new(options).await.with_seller().await.with_tariff(tariff).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[7, 8]).await.unwrap();
    scene.take_cash(booking.id, 6000).await.unwrap();
    scene.cancel(aki, &booking, Which::One(booking.tickets[0].id)).await.unwrap();
    let left = Move { tickets: vec![booking.tickets[1].id], reprice: true, ..scene.move_of(&booking, &[1]) };
    scene.reseat(left).await.unwrap();
    scene.take_cash(booking.id, 500).await.unwrap();

    undo_last_payment(&scene, &booking).await;

    assert_eq!(scene.balance(&booking).await, [6500, 6000, 500]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn undoing_names_the_booking_that_has_the_rest_of_the_payment(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let (later, booking) = (scene.another_date().await, scene.sell("Aki", &[1, 2]).await.unwrap());
    scene.take_cash(booking.id, 12_000).await.unwrap();
    let one = Move { tickets: vec![booking.tickets[0].id], ..later.move_of(&booking, &[3]) };
    let moved = scene.reseat(one).await.unwrap();

    let rest = (moved.reference.clone(), scene.performance.currency.amount(6000));
    assert_eq!(undo_last_payment(&scene, &booking).await.moved, [rest]);
    assert_eq!(undo_last_payment(&scene, &moved).await.moved, []);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_percentage_follows_a_new_price_and_an_amount_does_not(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let yen = Discount::Amount(scene.performance.currency.amount(1000));
    let cases = [
        ("HALF", Discount::Percent(50), [1500, 3000]),
        ("FREE", Discount::Percent(100), [0, 0]),
        ("YEN", yen, [2000, 5000]),
    ];
    for (seat, (code, discount, expected)) in (1..).zip(cases) {
        let details = Details { code, discount, ..Details::default() };
        discounts::create(&scene.db, scene.operator, None, &details).await.unwrap();
        let [aki] = scene.customers().await;
        let booking = scene.book_with(aki, &[seat], Choices::new([], code, Method::Door)).await.unwrap();

        let cheaper = scene.reseat(Move { reprice: true, ..scene.move_of(&booking, &[7]) }).await.unwrap();
        let back = scene.reseat(Move { reprice: true, ..scene.move_of(&booking, &[seat]) }).await.unwrap();

        assert_eq!([cheaper.total().minor, back.total().minor], expected, "{code}");
    }
    let halves = "ledger where kind = 'sale' and amount = discount";
    assert_eq!(scene.count(halves).await, 3, "each sale keeps the discount that it had then");
    assert_eq!(scene.count("ledger where kind = 'sale' and amount = 0").await, 3, "also where nothing is charged");
    scene.finish().await;
}
