//! `check` names each breach of the rules about money, and the database keeps the ledger as it was written.

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    orders::Choices,
    pricing::{Method, Tariff, TicketType},
    reports,
};

use crate::scene::Scene;

/// Each is damage, the rule that it breaks, and its repair.
const BREACHES: &[(&str, &str, &str)] = &[
    (
        "alter table ledger disable trigger append_only",
        "ledger_unguarded",
        "alter table ledger enable trigger append_only",
    ),
    (
        "alter index one_live_checkout_per_booking rename to mislaid",
        "index_missing",
        "alter index mislaid rename to one_live_checkout_per_booking",
    ),
    ("update ticket set price = price + 1", "ticket_differs_from_ledger", "update ticket set price = price - 1"),
    ("update booking set fee = 1", "order_fee_differs_from_ledger", "update booking set fee = 0"),
    ("update payment set amount = amount + 1", "payment_differs_from_ledger", "update payment set amount = amount - 1"),
    ("update refund set status = 'failed'", "refund_differs_from_ledger", "update refund set status = 'succeeded'"),
    ("update refund set status = 'pending'", "refund_abandoned", "update refund set status = 'succeeded'"),
    (
        "insert into dispute select 'du_1', id, 1, 'lost' from payment",
        "dispute_differs_from_ledger",
        "delete from dispute",
    ),
    (
        "insert into checkout (id, booking_id, method, amount, currency, status, payment_intent)
         select id, booking_id, 'card', amount, 'JPY', 'paid', 'pi_1' from payment",
        "checkout_without_payment",
        "delete from checkout",
    ),
    (
        "update booking set status = 'awaiting_payment', pay_by = now() where id in (select booking_id from payment)",
        "paid_but_awaiting",
        "update booking set status = 'confirmed' where status = 'awaiting_payment'",
    ),
    ("update discount_code set max_uses = 1", "code_overused", "update discount_code set max_uses = 2"),
    (
        "update discount_code set max_uses_per_customer = 1",
        "code_overused",
        "update discount_code set max_uses_per_customer = 2",
    ),
    ("update ticket_type set max_tickets = 1", "type_oversold", "update ticket_type set max_tickets = 2"),
];

fn students(most: i32) -> Tariff {
    let prices = [("S".to_owned(), 2000)].into();
    let student = TicketType { name: "Student".into(), prices, max_tickets: Some(most), ..TicketType::default() };
    Tariff { ticket_types: vec![student], ..Tariff::default() }
}

/// One customer has two student tickets, each booked with a code. One is paid in cash, and a little is refunded.
async fn sound(options: PgConnectOptions) -> Scene {
    let scene = Scene::new(options).await.with_seller().await.with_tariff(students(2)).await;
    scene.add_code("SPRING", 100).await;
    let [aki] = scene.customers().await;
    let choices = |seat| Choices::new([(scene.seat(seat), "Student".to_owned())], "SPRING", Method::Door);
    scene.book_with(aki, &[1], choices(1)).await.unwrap();
    let booking = scene.book_with(aki, &[2], choices(2)).await.unwrap();
    scene.take_cash(booking.id, 1900).await.unwrap();
    scene.pay_back(booking.id, 200, None).await.unwrap();
    scene
}

async fn broken(scene: &Scene) -> Vec<String> {
    let mut rules = Vec::from_iter(reports::check(&scene.db).await.unwrap().into_iter().map(|breach| breach.rule));
    rules.sort();
    rules.dedup();
    rules
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_breach_is_named_until_it_is_repaired(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = sound(options).await;
    for &(damage, rule, repair) in BREACHES {
        scene.sql(damage).await;
        assert_eq!(broken(&scene).await, [rule], "{damage}");
        scene.sql(repair).await;
    }
    // Staff may lower a limit below what has been sold.
    scene.with_tariff(students(1)).await.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn rows_that_should_never_have_been_written_are_named(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = sound(options).await;
    scene
        .sql(
            "insert into ledger (booking_id, performance_id, kind, cause, amount, currency, tax_rate)
             select booking_id, performance_id, kind, cause, -9000, currency, tax_rate from ledger where kind = 'cancellation'",
        )
        .await;
    assert_eq!(broken(&scene).await, ["charges_negative", "paid_for_nothing"]);

    scene
        .sql(
            "update refund set amount = amount + 9000;
             insert into ledger (booking_id, performance_id, kind, cause, amount, currency, tender, payment_id, refund_id)
             select booking_id, performance_id, kind, cause, 9000, currency, tender, payment_id, refund_id
             from ledger where kind = 'refund'",
        )
        .await;
    assert_eq!(broken(&scene).await, ["charges_negative", "refunded_too_much"]);
    scene.db.close().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn seats_that_were_freed_under_a_live_checkout_are_named(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await.with_seller().await.with_tariff(Tariff::default()).await;
    let [aki] = scene.customers().await;
    scene.book_with(aki, &[1], Choices::new([], "", Method::Card)).await.unwrap();
    scene.sql("update booking set pay_by = now()").await;
    ticketing::payments::expiry::expire_overdue(&scene.db).await.unwrap();
    assert_eq!(broken(&scene).await, [""; 0]);

    scene
        .sql(
            "insert into checkout (id, booking_id, method, amount, currency, status)
             select gen_random_uuid(), id, 'card', 6000, 'JPY', 'open' from booking",
        )
        .await;
    assert_eq!(broken(&scene).await, ["seats_freed_while_payable"]);
    scene.db.close().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_database_refuses_to_change_the_ledger(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = sound(options).await;
    for change in
        ["update ledger set amount = 0", "delete from ledger", "truncate ledger cascade", "truncate booking cascade"]
    {
        let error = sqlx::query(change).execute(&scene.db).await.unwrap_err();
        assert!(error.to_string().contains("only added to"), "{change}: {error}");
    }
    scene.finish().await;
}
