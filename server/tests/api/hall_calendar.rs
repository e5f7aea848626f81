//! A hall holds one performance at a time, and a performance is scheduled only as it was meant.

use futures::future::join_all;
use serde_json::json;
use sqlx::PgPool;

use crate::{
    season::{Season, evening},
    site::Site,
};

fn at(clock: &str) -> String {
    evening(30).replace("19:00", clock)
}

#[sqlx::test(migrations = "../migrations")]
async fn two_performances_cannot_overlap_but_one_may_begin_as_another_ends(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;

    for (clock, minutes) in [("19:00", 120), ("20:59", 30), ("17:30", 91), ("10:00", 800)] {
        season.schedule(json!({ "starts_at": at(clock), "minutes": minutes })).await.problem(409, "hall_busy");
    }
    season.schedule(json!({ "starts_at": at("21:00") })).await.id();
    season.schedule(json!({ "starts_at": at("17:30"), "minutes": 90 })).await.id();
    assert_eq!(season.schedule(json!({ "minutes": 0 })).await.problem(422, "invalid")["field"], "minutes");
    season.edit_form().await.set("minutes", 121).send().await.expect(409).says("is taken on");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_same_performance_sent_to_two_apps_at_once_is_scheduled_once(db: PgPool) {
    let mut site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 2).await;
    let apps = [season.operator.clone(), season.operator.at(&site.add_app())];
    let new = json!({ "show_id": season.show, "hall_id": season.hall, "starts_at": evening(40) });

    let answers = join_all(apps.iter().cycle().take(6).map(|app| app.post("/api/v1/performances", new.clone()))).await;

    let mut statuses: Vec<_> = answers.iter().map(|answer| answer.status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [201, 409, 409, 409, 409, 409]);
}

#[sqlx::test(migrations = "../migrations")]
async fn overlaps_from_before_the_rule_are_listed_until_staff_mend_them(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    season.schedule(json!({})).await.id();
    site.sql("update performance set starts_at = starts_at - interval '23 hours' where id not in (select performance_id from price)").await;

    season.operator.get("/admin").await.says("These performances overlap");
    season.edit_form().await.fill("S", "8000").send().await.redirect();
    season.edit_form().await.set("minutes", 60).send().await.redirect();

    assert!(!season.operator.get("/admin").await.text.contains("overlap"));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_misspelt_field_is_refused_by_name_on_every_route(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    site.sql("update account set role = 'admin'").await;
    let before = site.contents().await;

    let misspelt = season.schedule(json!({ "price": { "S": 9000, "A": 5500 } })).await;
    assert_eq!(misspelt.problem(422, "invalid")["field"], "price");
    let nested = season.schedule(json!({ "waiting_room": { "shoppers": 1, "minute": 5 } })).await;
    assert_eq!(nested.problem(422, "invalid")["field"], "waiting_room.minute");

    let document = site.guest.get("/api/v1/openapi.json").await.json();
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            if operation["requestBody"]["content"]["application/json"].is_null() || path.ends_with("/halls") {
                continue;
            }
            let path =
                path.replace("{ticket_id}", "{id}").replace("{id}", &season.performance).replace("{code}", "flyer");
            let request =
                season.operator.request(method.to_uppercase().parse().unwrap(), &path).json(&json!({ "flavour": 1 }));
            assert_eq!(crate::visitor::Answer::to(request).await.problem(422, "invalid")["field"], "flavour", "{path}");
        }
    }
    assert_eq!(site.contents().await, before);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_copy_asks_for_new_prices_once_the_currency_has_changed(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let (admin, path) = (site.staff("admin").await, format!("/admin/performances/new?copy={}", season.performance));
    let opened_before = admin.form(&path, "First day").await.set("first_day", &evening(40)[..10]).set("do", "publish");
    assert_eq!(opened_before.value("S"), "9,000");

    admin.form("/admin/settings", "Currency").await.set("currency", "EUR").send().await.redirect();

    assert_eq!(admin.form(&path, "First day").await.value("S"), "");
    let page = opened_before.send().await.expect(412);
    assert_eq!(opened_before.again(&page, "First day").value("S"), "");
    assert_eq!(site.count("performance").await, 1);
}
