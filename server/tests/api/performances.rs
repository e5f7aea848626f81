//! Shows, performances, their seats, blocks and cancellation in the JSON API.

use chrono::{Datelike, NaiveDate, Utc, Weekday};
use serde_json::json;
use sqlx::PgPool;

use crate::{
    season::{Season, evening, seat_list},
    site::Site,
    visitor::{each, text},
};

async fn scene(db: PgPool) -> (Site, Season) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 4).await;
    (site, season)
}

#[sqlx::test(migrations = "../migrations")]
async fn a_show_needs_a_title(db: PgPool) {
    let (_site, season) = scene(db).await;

    let answer = season.operator.post("/api/v1/shows", json!({ "title": " " })).await;

    assert_eq!(answer.problem(422, "invalid")["field"], "title");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_performance_is_a_draft_unless_published(db: PgPool) {
    let (_site, season) = scene(db).await;
    let new = json!({ "show_id": season.show, "hall_id": season.hall, "starts_at": evening(9) });

    assert_eq!(season.operator.post("/api/v1/performances", new).await.json()["status"], "draft");
    assert_eq!(season.schedule(json!({ "status": "published" })).await.json()["status"], "published");
}

#[sqlx::test(migrations = "../migrations")]
async fn anyone_can_list_the_public_performances_the_soonest_first(db: PgPool) {
    let (site, season) = scene(db).await;
    let sold_out = season.on(json!({ "starts_at": evening(20) })).await;
    sold_out.book(&site.token_holder().await, &[0, 1, 2, 3]).await;
    let announced = season.on(json!({ "starts_at": evening(9), "sale_opens_at": evening(5) })).await;
    season.schedule(json!({ "status": "draft" })).await.expect(201);
    let cancellation = season.on(json!({})).await.path("cancellation");
    season.operator.post(&cancellation, json!({})).await.expect(200);

    let list = site.guest.get("/api/v1/performances").await.expect(200).json();

    assert_eq!(each(&list["items"], "id"), [announced.performance, sold_out.performance, season.performance]);
    assert_eq!(each(&list["items"], "sale"), ["not_yet_open", "sold_out", "open"]);
    let first = &list["items"][0];
    assert_eq!(["show_id", "title", "hall"].map(|field| text(&first[field])), [&*season.show, "Hamlet", "Studio"]);
    assert!(list["next"].is_null());
}

#[sqlx::test(migrations = "../migrations")]
async fn the_next_page_of_performances_outlasts_the_last_of_the_page_before(db: PgPool) {
    let (site, season) = scene(db).await;
    for minute in 0..50 {
        let starts_at = evening(9).replace(":00", &format!(":{minute:02}"));
        season.schedule(json!({ "starts_at": starts_at, "minutes": 1 })).await.expect(201);
    }
    let first = site.guest.get("/api/v1/performances").await.expect(200).json();
    let cancellation = format!("/api/v1/performances/{}/cancellation", text(&first["items"][49]["id"]));
    season.operator.post(&cancellation, json!({})).await.expect(200);

    let second = site.guest.get(&format!("/api/v1/performances?cursor={}", text(&first["next"]))).await.json();

    assert_eq!(each(&second["items"], "id"), [season.performance]);
    assert!(second["next"].is_null());
    site.guest.get("/api/v1/performances?cursor=7").await.problem(422, "invalid");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_time_is_local_to_the_hall_unless_it_has_an_offset(db: PgPool) {
    let (_site, season) = scene(db).await;
    let (opening, night) = (evening(5), evening(9));

    let local = season.schedule(json!({ "starts_at": night, "sale_opens_at": opening })).await.json();
    let utc = season.schedule(json!({ "starts_at": night.replace("19:00", "05:00:00Z") })).await.json();

    assert_eq!(local["starts_at"], format!("{night}:00+09:00"));
    assert_eq!(local["sale_opens_at"], format!("{opening}:00+09:00"));
    assert_eq!(utc["starts_at"], night.replace("19:00", "14:00:00+09:00"));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_clock_change_gives_the_new_offset_and_its_skipped_hour_is_refused(db: PgPool) {
    let (_site, season) = scene(db).await;
    let path = "/api/v1/halls?name=Saal&time_zone=Europe/Berlin";
    let hall = season.operator.send(path, "text/csv", seat_list(1)).await.id();
    let mut last_week = NaiveDate::from_ymd_opt(Utc::now().year() + 1, 3, 25).unwrap().iter_days();
    let sunday = last_week.find(|day| day.weekday() == Weekday::Sun).unwrap();
    let at = async |time| season.schedule(json!({ "hall_id": hall, "starts_at": format!("{sunday}T{time}") })).await;

    assert_eq!(at("19:00").await.json()["starts_at"], format!("{sunday}T19:00:00+02:00"));
    assert_eq!(at("02:30").await.problem(422, "invalid")["field"], "starts_at");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_refused_performance_names_the_field_and_changes_nothing(db: PgPool) {
    let (site, season) = scene(db).await;
    let before = site.contents().await;

    for (field, value) in [
        ("starts_at", json!(evening(-2))),
        ("starts_at", json!("soon")),
        ("starts_at", json!("+262142-12-31T23:59")),
        ("sale_opens_at", json!(evening(300))),
        ("sale_opens_at", json!("-262143-01-01T00:00")),
        ("max_seats_per_customer", json!(0)),
        ("prices", json!({ "Standard": -1 })),
        ("prices", json!({ "Standard": i64::MAX })),
        ("show_id", json!(season.hall)),
        ("hall_id", json!(season.show)),
        ("hall_id", json!("the big one")),
    ] {
        let problem = season.schedule(json!({ field: value })).await.problem(422, "invalid");
        assert_eq!(problem["field"], field, "{problem}");
    }
    assert_eq!(site.contents().await, before);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_seat_is_free_held_booked_or_blocked_and_only_a_free_one_can_be_blocked(db: PgPool) {
    let (site, season) = scene(db).await;
    let aki = site.customer("aki").await;
    let block = async |seats: &[i64]| season.operator.post(&season.path("blocks"), json!({ "seat_ids": seats })).await;
    season.book(&aki, &[2]).await;
    let hold = [("performance", &*season.performance), ("seat[]", &season.seats[1].to_string())];
    aki.submit("/api/actions/hold", &hold).await.expect(303);
    block(&season.seats[3..]).await.expect(200);

    let problem = block(&season.seats[..3]).await.problem(409, "seat_taken");

    assert_eq!(problem["seat_ids"], json!(season.seats[1..3]));
    assert_eq!(season.seats("status").await, ["free", "held", "booked", "blocked"]);
    aki.order(season.order(&[3])).await.problem(409, "seat_taken");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_cancellation_needs_no_body_and_ends_the_bookings_and_the_sale(db: PgPool) {
    let (site, season) = scene(db).await;
    let aki = site.customer("aki").await;
    let booking = format!("/api/v1/bookings/{}", text(&season.book(&aki, &[0]).await["id"]));
    let path = season.path("cancellation");

    season.operator.send(&path, "application/json", "{").await.problem(422, "invalid");
    assert_eq!(aki.get(&booking).await.json()["status"], "confirmed");
    let cancelled = season.operator.send(&path, "application/json", "").await.expect(200);

    assert_eq!(cancelled.json()["status"], "cancelled");
    assert_eq!(aki.get(&booking).await.json()["status"], "cancelled");
    aki.order(season.order(&[1])).await.problem(409, "not_on_sale");
    season.operator.post(&path, json!({ "reason": "Again" })).await.expect(200);
}
