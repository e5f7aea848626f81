//! `check` names each kind of breach. Every other test relies on its silence.

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::reports;

use crate::scene::Scene;

/// What `check` says once a sound scene is damaged. One customer has a ticket and a held seat.
async fn after(options: PgConnectOptions, damage: &'static str) -> Vec<reports::Breach> {
    let scene = Scene::new(options).await.with_limit(2).await;
    scene.another_performance().await;
    let [aki] = scene.customers().await;
    scene.book(aki, &[1]).await.unwrap();
    scene.hold(aki, &[2]).await.unwrap();
    assert!(reports::check(&scene.db).await.unwrap().is_empty());

    scene.sql(damage).await;
    let breaches = reports::check(&scene.db).await.unwrap();
    scene.db.close().await;
    breaches
}

async fn rules_after(options: PgConnectOptions, damage: &'static str) -> Vec<String> {
    let mut rules: Vec<_> = after(options, damage).await.into_iter().map(|breach| breach.rule).collect();
    rules.sort();
    rules
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_seat_sold_twice_and_the_missing_index_are_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "drop index one_live_ticket_per_seat;
        update performance set max_seats_per_customer = null;
        insert into ticket (id, booking_id, performance_id, seat_id, category, price, secret)
        select gen_random_uuid(), booking_id, performance_id, seat_id, category, price, 'COPY'
        from ticket";
    assert_eq!(rules_after(options, damage).await, ["index_missing", "seat_sold_twice", "ticket_differs_from_ledger"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_index_that_is_not_unique_counts_as_missing(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "drop index one_live_ticket_per_seat;
        create index one_live_ticket_per_seat on ticket (performance_id, seat_id)";
    assert_eq!(rules_after(options, damage).await, ["index_missing"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_live_ticket_on_a_blocked_seat_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "update stock set state = 'blocked', block_name = 'Camera' where state = 'booked'";
    assert_eq!(rules_after(options, damage).await, ["ticket_without_stock"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_booked_seat_without_a_live_ticket_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "update ticket set cancelled_at = now(); update booking set status = 'cancelled'";
    assert_eq!(rules_after(options, damage).await, ["stock_without_ticket", "ticket_differs_from_ledger"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_live_ticket_for_a_cancelled_performance_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "update performance set status = 'cancelled'";
    assert_eq!(rules_after(options, damage).await, ["ticket_on_cancelled_performance"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_live_ticket_on_a_removed_seat_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "update seat set removed_at = now() where id in (select seat_id from ticket);
        delete from stock where seat_id in (select seat_id from ticket)";
    assert_eq!(rules_after(options, damage).await, ["ticket_on_removed_seat", "ticket_without_stock"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_ticket_for_another_performance_than_its_booking_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "update booking
        set performance_id = (select id from performance where id <> booking.performance_id)";
    assert_eq!(rules_after(options, damage).await, ["ticket_of_another_performance"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn stock_that_differs_from_the_hall_either_way_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "delete from stock where held_by is not null;
        update seat set removed_at = now() where ordinal = 8";
    assert_eq!(rules_after(options, damage).await, ["stock_differs_from_hall"; 3]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_missing_part_of_a_booking_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "delete from ticket; update stock set state = 'free';
        delete from idempotency_key; delete from audit_entry; delete from job";
    let breaches = after(options, damage).await;

    assert!(breaches.iter().all(|breach| breach.rule == "booking_incomplete"), "{breaches:#?}");
    let mut parts: Vec<_> = breaches.iter().map(|breach| breach.detail.split_once(" has no ").unwrap().1).collect();
    parts.sort();
    assert_eq!(parts, ["audit entry", "confirmation job", "idempotency key", "ticket"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn held_and_booked_seats_over_the_limit_are_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "update performance set max_seats_per_customer = 1";
    assert_eq!(rules_after(options, damage).await, ["limit_exceeded"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_hold_that_lasts_too_long_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "update stock set held_until = held_until + interval '1 hour'";
    assert_eq!(rules_after(options, damage).await, ["hold_too_long"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_cancelled_booking_with_a_live_ticket_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "update booking set status = 'cancelled'";
    assert_eq!(rules_after(options, damage).await, ["status_differs_from_tickets"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_confirmed_booking_without_a_live_ticket_is_named(_: PgPoolOptions, options: PgConnectOptions) {
    let damage = "update ticket set cancelled_at = now(); update stock set state = 'free'";
    assert_eq!(rules_after(options, damage).await, ["status_differs_from_tickets", "ticket_differs_from_ledger"]);
}
