//! The API's shape: its OpenAPI document, and a problem document for every error.

use reqwest::Method;
use serde_json::json;
use sqlx::PgPool;
use uuid::Uuid;

use crate::{site::Site, visitor::Answer};

#[sqlx::test(migrations = "../migrations")]
async fn the_openapi_document_changes_only_on_purpose(db: PgPool) {
    let site = Site::start(db).await;

    insta::assert_json_snapshot!("openapi", site.guest.get("/api/v1/openapi.json").await.json());
}

#[sqlx::test(migrations = "../migrations")]
async fn an_unknown_route_and_a_wrong_method_are_problems(db: PgPool) {
    let site = Site::start(db).await;

    for path in ["/api/v1/nothing", "/api/v2/bookings", "/api/actions/nothing"] {
        site.guest.get(path).await.problem(404, "not_found");
    }
    let answer = site.guest.get("/api/v1/shows").await;
    answer.problem(405, "method_not_allowed");
    assert_eq!(answer.header("allow"), "POST");
    site.guest.get("/api/actions/confirm").await.problem(405, "method_not_allowed");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_malformed_body_is_a_problem(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;

    for body in [&b""[..], b"{", b"[]", b"{}", br#"{"title": 7}"#, b"{\"title\": \"\xff\"}"] {
        operator.send("/api/v1/shows", "application/json", body).await.problem(422, "invalid");
    }
    let as_text = operator.send("/api/v1/shows", "text/plain", r#"{"title": "Lear"}"#).await;
    as_text.problem(415, "unsupported_media_type");
    assert_eq!(site.count("show").await, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_server_function_refuses_a_form_that_it_cannot_read(db: PgPool) {
    let site = Site::start(db).await;

    for form in [&b""[..], b"performance=x&seat[]=x", b"[[[=]", b"performance=\xff"] {
        let content_type = "application/x-www-form-urlencoded";
        let answer = site.guest.send("/api/actions/confirm", content_type, form).await;
        answer.problem(422, "invalid");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_malformed_id_is_as_unknown_as_an_unused_one(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;

    for id in [&Uuid::new_v4().to_string(), "7", "%00", "%ff"] {
        for (method, path) in [
            (Method::GET, format!("/api/v1/bookings/{id}")),
            (Method::DELETE, format!("/api/v1/bookings/{id}/tickets/{id}")),
            (Method::GET, format!("/api/v1/performances/{id}/seats")),
            (Method::GET, format!("/api/v1/performances/{id}/door-list.csv")),
            (Method::POST, format!("/api/v1/performances/{id}/blocks")),
            (Method::POST, format!("/api/v1/performances/{id}/cancellation")),
        ] {
            let body = if path.ends_with("blocks") { json!({ "seat_ids": [1] }) } else { json!({}) };
            let request = operator.request(method, &path).json(&body);
            Answer::to(request).await.problem(404, "not_found");
        }
        let order = json!({ "performance_id": id, "seat_ids": [1] });
        operator.order(order).await.problem(404, "not_found");
    }
    operator.get("/api/v1/bookings?cursor=7").await.problem(422, "invalid");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_api_answers_a_browser_with_a_problem_and_a_page_with_a_page(db: PgPool) {
    let site = Site::start(db).await;
    let browser = site.guest.with("accept", "text/html");

    browser.get("/api/v1/bookings").await.problem(401, "signed_out");
    browser.get("/shows/7").await.expect(404).says("<h1>Nothing here");
}

#[sqlx::test(migrations = "../migrations")]
async fn an_internal_error_gives_nothing_away(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    site.sql("alter table show rename to hidden_table").await;

    let answer = operator.post("/api/v1/shows", json!({ "title": "Lear" })).await;

    assert_eq!(answer.problem(500, "internal")["detail"], "Something went wrong on our side.");
}
