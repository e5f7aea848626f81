//! Check-ins and the door list in the JSON API.

use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{season::Season, site::Site, visitor::text};

#[sqlx::test(migrations = "../migrations")]
async fn a_ticket_admits_once_and_each_refusal_has_its_code(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 2).await;
    let (aki, door) = (site.customer("aki").await, site.staff("door").await);
    let (good, cancelled) = (season.book(&aki, &[0]).await, season.book(&aki, &[1]).await);
    aki.delete(&format!("/api/v1/bookings/{}", text(&cancelled["id"]))).await.expect(200);
    let (tonight, tomorrow) = (&season.performance, &season.schedule(json!({})).await.id());
    let scan = async |performance: &str, booking: &Value| {
        let scan = json!({ "performance_id": performance, "secret": booking["tickets"][0]["secret"] });
        door.post("/api/v1/check-ins", scan).await
    };

    scan(tomorrow, &good).await.problem(409, "wrong_performance");
    assert_eq!(scan(tonight, &good).await.expect(201).json()["name"], "aki");
    scan(tonight, &good).await.problem(409, "already_checked_in");
    scan(tonight, &cancelled).await.problem(409, "ticket_cancelled");
    scan(tonight, &json!({ "tickets": [{ "secret": "UNKNOWN" }] })).await.problem(404, "not_found");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_door_list_has_a_row_for_each_live_ticket_and_no_secret(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 3).await;
    let aki = site.guest.sign_up("𠮷田 髙子", "aki@example.com").await;
    let booking = season.book(&aki, &[0, 1, 2]).await;
    let (id, ticket) = (text(&booking["id"]), text(&booking["tickets"][1]["id"]));
    aki.delete(&format!("/api/v1/bookings/{id}/tickets/{ticket}")).await.expect(200);

    let list = season.operator.get(&season.path("door-list.csv")).await.expect(200);

    assert!(list.header("content-type").starts_with("text/csv"));
    assert!(list.header("content-disposition").starts_with("attachment"));
    assert!(list.text.starts_with('\u{feff}'), "Excel needs the mark to read UTF-8");
    let rows: Vec<_> = list.text.lines().skip(1).collect();
    assert_eq!(rows.len(), 2);
    assert!(rows.iter().all(|row| row.contains("𠮷田 髙子")), "{rows:?}");
    assert!(!list.text.contains(text(&booking["tickets"][0]["secret"])));
}
