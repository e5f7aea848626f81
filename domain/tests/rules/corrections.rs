//! Money that is put right afterwards: a payment that was a mistake, and a ticket that gets another price.

use base::messages::Language;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::{Move, discounts, discounts::Details},
    ledger::Tender,
    orders::{Booking, Choices, Which},
    payments::desk::{self, Undone},
    pricing::{Discount, Method, RefundTerms, Tariff},
    reports::{
        LedgerFile, Span, cash_up,
        cash_up::{Closing, Counted},
        sales_report::SalesReport,
    },
};

use crate::scene::Scene;

/// Moves all that has been booked so far into the past.
async fn age_the_ledger(scene: &Scene, days: i32) {
    scene.sql("alter table ledger disable trigger append_only").await;
    let update = sqlx::query("update ledger set at = at - make_interval(days => $1)");
    update.bind(days).execute(&scene.db).await.unwrap();
    scene.sql("alter table ledger enable trigger append_only").await;
}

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

#[sqlx::test(migrations = "../../migrations")]
async fn a_payment_that_is_undone_the_next_day_leaves_the_day_that_it_was_entered_in(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::at_noon(options).await;
    let (db, booking) = (&scene.db, scene.sell("Aki", &[1]).await.unwrap());
    scene.take_cash(booking.id, 6000).await.unwrap();
    age_the_ledger(&scene, 1).await;

    undo_last_payment(&scene, &booking).await;

    let span = Span::parse(db, "", "").await.unwrap();
    let [only] = &cash_up::list(db, scene.operator, span).await.unwrap()[..] else { panic!("one day has entries") };
    assert_eq!((only.till.day.succ_opt(), only.takings.minor), (Some(span.to), 0));
    let entries = cash_up::of(db, scene.operator, only.till).await.unwrap().open.unwrap().entries;
    assert_eq!((entries.len(), entries[1].label.id()), (2, "cash-up-undone-later"));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_move_long_after_the_sale_leaves_that_sale_in_the_books_as_it_was(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::at_noon(options).await;
    let (db, staff, booking) = (&scene.db, scene.operator, scene.sell("Aki", &[1]).await.unwrap());
    age_the_ledger(&scene, 400).await;

    scene.reseat(Move { reprice: true, ..scene.move_of(&booking, &[7]) }).await.unwrap();

    let mut file = LedgerFile::open(db, staff, "", "", Language::english()).await.unwrap();
    let file = String::from_utf8(file.next_part().await.unwrap().unwrap()).unwrap();
    assert_eq!(Vec::from_iter(file.lines().map(|line| line.contains("Stalls"))), [true, true, false], "{file}");
    let id = scene.performance.id;
    let span = SalesReport::span_of(db, staff, id, "", "").await.unwrap();
    assert_eq!(SalesReport::of(db, staff, span, Some(id)).await.unwrap().books[0].total.sales, 3000);
    let as_linked = SalesReport::span_of(db, staff, id, &span.from.to_string(), &span.to.to_string()).await;
    assert_eq!(as_linked.unwrap(), span);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_percentage_outlasts_a_change_of_its_code_and_a_free_seat(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let details = Details { code: "HALF", discount: Discount::Percent(50), ..Details::default() };
    discounts::create(&scene.db, scene.operator, None, &details).await.unwrap();
    let [aki] = scene.customers().await;
    let booking = scene.book_with(aki, &[1], Choices::new([], "HALF", Method::Door)).await.unwrap();
    scene
        .sql("update discount_code set percent = null, amount = 100; update price set amount = 0 where category = 'B'")
        .await;

    let free = scene.reseat(Move { reprice: true, ..scene.move_of(&booking, &[7]) }).await.unwrap();
    let back = scene.reseat(Move { reprice: true, ..scene.move_of(&booking, &[1]) }).await.unwrap();

    assert_eq!([free.total().minor, back.total().minor], [0, 3000]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_day_that_was_counted_right_stays_closed_when_its_payment_is_entered_again(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::at_noon(options).await;
    let (db, staff) = (&scene.db, scene.operator);
    let (wrong, right) = (scene.sell("Aki", &[1]).await.unwrap(), scene.sell("Ben", &[2]).await.unwrap());
    scene.take_cash(wrong.id, 6000).await.unwrap();
    age_the_ledger(&scene, 1).await;
    let days = async || cash_up::list(db, staff, Span::parse(db, "", "").await.unwrap()).await.unwrap();
    let till = days().await[0].till;
    let seen = cash_up::of(db, staff, till).await.unwrap().open.unwrap().edition();
    let counted = [Tender::Cash].map(|tender| Counted { tender, amount: wrong.total(), float: 0 });
    cash_up::close(db, staff, till, Closing { number: 1, seen: &seen, counted: &counted, note: "" }).await.unwrap();

    undo_last_payment(&scene, &wrong).await;
    scene.take_cash(right.id, 6000).await.unwrap();

    let days = Vec::from_iter(days().await.into_iter().map(|day| (day.takings.minor, day.differences)));
    assert_eq!(days, [(0, None), (6000, Some(Vec::new()))]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_order_that_is_paid_a_month_later_is_a_sale_of_that_month(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::at_noon(options).await;
    let (db, booking) = (&scene.db, scene.sell("Aki", &[1]).await.unwrap());
    scene.sql("update booking set status = 'awaiting_payment', pay_by = now() + interval '1 day'").await;
    scene.sell("Ben", &[7]).await.unwrap();
    age_the_ledger(&scene, 40).await;
    let lately = Span::parse(db, "", "").await.unwrap();
    let earlier = Span::parse(db, "", &lately.from.pred_opt().unwrap().to_string()).await.unwrap();
    let figures = async |span| {
        let total = SalesReport::of(db, scene.operator, span, None).await.unwrap().books[0].total;
        [total.sales, total.tax, total.received]
    };
    assert_eq!(figures(earlier).await, [3000, 272, 0]);

    scene.take_cash(booking.id, 6000).await.unwrap();

    assert_eq!([figures(earlier).await, figures(lately).await], [[3000, 272, 0], [6000, 545, 6000]]);
    assert_eq!(figures(Span { from: earlier.from, ..lately }).await, [9000, 818, 6000]);
    scene.finish().await;
}
