//! Bookings in the JSON API.

use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    season::{Season, evening},
    site::Site,
    visitor::{Visitor, each, text},
};

async fn scene(db: PgPool, seats: usize) -> (Site, Season, Visitor) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, seats).await;
    let aki = site.customer("aki").await;
    (site, season, aki)
}

#[sqlx::test(migrations = "../migrations")]
async fn a_booking_has_a_ticket_for_each_seat_and_can_be_read_again(db: PgPool) {
    let (_site, season, aki) = scene(db, 3).await;

    let booking = season.book(&aki, &[0, 2]).await;

    assert_eq!(booking["status"], "confirmed");
    assert_eq!(each(&booking["tickets"], "seat_id"), [season.seats[0], season.seats[2]]);
    assert_eq!(each(&booking["tickets"], "status"), ["confirmed", "confirmed"]);
    assert_ne!(text(&booking["tickets"][0]["secret"]), text(&booking["tickets"][1]["secret"]));
    assert_eq!(season.seats("status").await, ["booked", "free", "booked"]);
    let id = text(&booking["id"]);
    assert_eq!(aki.get(&format!("/api/v1/bookings/{id}")).await.json(), booking);
    aki.get(&format!("/bookings/{id}")).await.says(text(&booking["reference"]));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_booking_needs_a_key(db: PgPool) {
    let (site, season, aki) = scene(db, 1).await;

    for caller in [aki.clone(), aki.with("idempotency-key", "")] {
        let answer = caller.post("/api/v1/bookings", season.order(&[0])).await;
        answer.problem(400, "idempotency_key_missing");
    }
    assert_eq!(site.count("booking").await, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_key_replays_its_own_request_and_refuses_another(db: PgPool) {
    let (site, season, aki) = scene(db, 2).await;
    let aki = aki.with("idempotency-key", "once");

    let first = aki.post("/api/v1/bookings", season.order(&[0])).await.expect(201);
    let replay = aki.post("/api/v1/bookings", season.order(&[0])).await.expect(201);
    let other = aki.post("/api/v1/bookings", season.order(&[1])).await;

    assert_eq!(first.header("idempotent-replayed"), "");
    assert_eq!(replay.header("idempotent-replayed"), "true");
    assert_eq!(first.json(), replay.json());
    other.problem(422, "idempotency_key_reused");
    assert_eq!(site.count("ticket").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_lost_seat_is_named_and_the_others_stay_free(db: PgPool) {
    let (site, season, aki) = scene(db, 3).await;
    season.book(&site.customer("ben").await, &[2]).await;

    let problem = aki.order(season.order(&[0, 1, 2])).await.problem(409, "seat_taken");

    assert_eq!(problem["seat_ids"], json!([season.seats[2]]));
    assert_eq!(season.seats("status").await, ["free", "free", "booked"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_terms_of_a_performance_refuse_with_their_own_codes(db: PgPool) {
    let (site, season, aki) = scene(db, 2).await;

    for (terms, code) in [
        (json!({ "max_seats_per_customer": 1 }), "limit_exceeded"),
        (json!({ "sale_opens_at": evening(10) }), "not_on_sale"),
        (json!({ "needs_confirmed_email": true }), "email_not_confirmed"),
    ] {
        let order = json!({ "performance_id": season.schedule(terms).await.id(), "seat_ids": season.seats });
        aki.order(order).await.problem(409, code);
    }
    assert_eq!(site.count("booking").await, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn no_seats_too_many_and_a_seat_of_another_hall_change_nothing(db: PgPool) {
    let (site, season, aki) = scene(db, 51).await;
    let elsewhere = Season::open(&season.operator, 1).await.seats[0];
    let before = site.contents().await;
    let order =
        async |seats: Value| aki.order(json!({ "performance_id": season.performance, "seat_ids": seats })).await;

    order(json!([])).await.problem(422, "invalid");
    order(json!([season.seats[0], elsewhere])).await.problem(422, "invalid");
    order(json!([i64::MAX])).await.problem(422, "invalid");
    let too_many = order(json!(season.seats)).await.problem(422, "invalid");
    assert!(text(&too_many["detail"]).contains("50"), "{too_many}");
    let form = [("performance", &*season.performance), ("key", "once"), ("seat[]", &elsewhere.to_string())];
    for action in ["/api/actions/hold", "/api/actions/confirm"] {
        aki.submit(action, &form).await.expect(422);
    }
    assert_eq!(site.contents().await, before);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_past_performance_cannot_be_booked(db: PgPool) {
    let (site, season, aki) = scene(db, 1).await;
    site.sql("update performance set starts_at = now() - interval '1 day'").await;
    let before = site.contents().await;

    aki.order(season.order(&[0])).await.problem(409, "not_on_sale");

    assert_eq!(site.contents().await, before);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_list_pages_through_ones_own_bookings_from_the_newest(db: PgPool) {
    let site = Site::start_with(db, &[("ZASEKI_RATE_SCALE", "10")]).await;
    let (season, aki) = (Season::open(&site.staff("operator").await, 52).await, site.customer("aki").await);
    season.book(&site.customer("ben").await, &[51]).await;
    let mut made = Vec::new();
    for seat in 0..51 {
        made.insert(0, season.book(&aki, &[seat]).await["id"].clone());
    }

    let first = aki.get("/api/v1/bookings").await.json();
    let last = aki.get(&format!("/api/v1/bookings?cursor={}", text(&first["next"]))).await.json();

    assert_eq!([each(&first["items"], "id"), each(&last["items"], "id")].concat(), made);
    assert_eq!(last.get("next"), Some(&Value::Null));
}

#[sqlx::test(migrations = "../migrations")]
async fn cancelling_a_ticket_and_then_the_rest_answers_with_the_booking(db: PgPool) {
    let (_site, season, aki) = scene(db, 2).await;
    let booking = season.book(&aki, &[0, 1]).await;
    let path = format!("/api/v1/bookings/{}", text(&booking["id"]));

    let ticket = format!("{path}/tickets/{}", text(&booking["tickets"][0]["id"]));
    let rest = aki.delete(&ticket).await.expect(200).json();
    assert_eq!(rest["status"], "confirmed");
    assert_eq!(each(&rest["tickets"], "status"), ["cancelled", "confirmed"]);

    let cancelled = aki.delete(&path).await.expect(200).json();
    assert_eq!(cancelled["status"], "cancelled");
    assert_eq!(aki.delete(&path).await.expect(200).json(), cancelled);
    assert_eq!(season.seats("status").await, ["free", "free"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_count_books_the_best_seats_together_or_says_why_not(db: PgPool) {
    let site = Site::start(db).await;
    let (season, aki) = (Season::open(&site.staff("operator").await, 7).await, site.token_holder().await);

    let booking = aki.order_under("key", season.best(3)).await.expect(201).json();

    assert_eq!(each(&booking["tickets"], "seat_id"), season.seats[2..5]);
    assert_eq!(aki.order_under("key", season.best(3)).await.expect(201).json(), booking);
    aki.order_under("key", season.best(2)).await.problem(422, "idempotency_key_reused");
    let split = aki.order(season.best(3)).await.problem(409, "not_together");
    assert_eq!(split["seat_ids"].as_array().unwrap().len(), 3);
    aki.order(season.best(5)).await.problem(409, "sold_out");
    for (field, value) in [("count", json!(0)), ("category", json!("Box")), ("seat_ids", json!([season.seats[0]]))] {
        let mut order = season.best(1);
        order[field] = value;
        aki.order(order).await.problem(422, "invalid");
    }
    assert_eq!(site.count("booking").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_booking_keeps_its_accounts_reading_and_phone_and_the_language_that_was_stated(db: PgPool) {
    let (site, season, aki) = scene(db, 2).await;

    assert_eq!(season.book(&aki, &[0]).await["reading"], Value::Null);
    site.sql("update account set reading = 'アキ', phone = '090-0000-0123' where name = 'aki'").await;
    assert_eq!(season.book(&aki.with("accept-language", "ja"), &[1]).await["reading"], "アキ");

    assert_eq!(site.count("booking where language is null and phone is null").await, 1);
    assert_eq!(site.count("booking where language = 'ja' and phone = '090-0000-0123'").await, 1);
}
