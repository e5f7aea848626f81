//! Creating halls from plan files.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    season::{NEW_HALL, Season, seat_list},
    site::Site,
    visitor::{Visitor, text},
};

async fn on_sale(operator: &Visitor, hall: String) -> Season {
    let show = operator.post("/api/v1/shows", json!({ "title": "Lear" })).await.id();
    Season::of(operator, hall, show).await
}

#[sqlx::test(migrations = "../migrations")]
async fn a_pretix_plan_becomes_a_hall_with_its_count_and_warnings(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let seat = |number, x| json!({ "seat_number": number, "position": { "x": x, "y": 5 }, "category": "Box" });
    let row = json!({ "row_number": "A", "seats": [seat("1", 0), seat("2", 30), seat("3", 30)] });

    let plan = json!({ "zones": [{ "name": "Pit", "rows": [row] }] });
    let hall = operator.post(NEW_HALL, plan).await.expect(201).json();

    assert_eq!(hall["seat_count"], 3);
    assert!(text(&hall["warnings"][0]).contains("on top of another"), "{hall}");
    let season = on_sale(&operator, text(&hall["id"]).to_owned()).await;
    assert_eq!(season.seats("category").await, ["Box"; 3]);
    assert_eq!(season.seats("x").await, [0.0, 30.0, 30.0]);
    assert_eq!(season.seats("y").await, [5.0; 3]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_seat_list_becomes_a_hall_whose_seats_come_in_reading_order(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let sheet = "zone,row,seat,category\nPit,10,1,A\nPit,2,1,A\nPit,1,1,A\nPit,1,2,A\n";

    let hall = operator.send(NEW_HALL, "text/csv; charset=utf-8", sheet).await.id();

    let season = on_sale(&operator, hall).await;
    assert_eq!(season.seats("row").await, ["1", "1", "2", "10"]);
    assert_eq!(season.seats("number").await, ["1", "2", "1", "1"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_shift_jis_sheet_needs_its_encoding_and_says_so(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let sheet = b"zone,row,seat,category\n\x88\xea\x8a\x4b,A,1,S\n";

    let problem = operator.send(NEW_HALL, "text/csv", sheet).await.problem(422, "invalid");
    assert!(text(&problem["detail"]).contains("shift_jis"), "{problem}");

    let hall = operator.send(&format!("{NEW_HALL}&encoding=shift_jis"), "text/csv", sheet).await;
    assert_eq!(on_sale(&operator, hall.id()).await.seats("zone").await, ["一階"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn an_empty_or_broken_plan_is_refused_by_api_and_by_form(db: PgPool) {
    const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let before = site.contents().await;

    for (name, content_type, file) in [
        ("plan.json", "application/json", ""),
        ("plan.json", "application/json", r#"{"zones": []}"#),
        ("plan.json", "application/json", r#"{"zones": [{"rows": "#),
        ("plan.json", "application/json", &"[".repeat(50_000)),
        ("plan.csv", "text/csv", ""),
        ("plan.csv", "text/csv", "zone,row,seat,category\n"),
        ("plan.csv", "text/csv", "zone,row,seat,category\nPit,A,1,S\nPit,A,1,S\n"),
        ("plan.xlsx", XLSX, "not a workbook"),
    ] {
        operator.send(NEW_HALL, content_type, file).await.problem(422, "invalid");
        operator.upload(name, file).await.expect(422);
    }
    operator.send(NEW_HALL, "image/png", "").await.problem(415, "unsupported_media_type");
    operator.upload("plan.png", "").await.expect(422).says("Choose a .json, .csv or .xlsx file.");
    assert_eq!(site.contents().await, before);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_hall_needs_a_name_a_time_zone_and_a_known_encoding(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;

    for (query, named) in [
        ("time_zone=UTC", "name"),
        ("name=+&time_zone=UTC", "name"),
        ("name=Barn", "time_zone"),
        ("name=Barn&time_zone=Mars/Olympus", "time_zone"),
        ("name=Barn&time_zone=UTC&encoding=runes", "encoding"),
    ] {
        let answer = operator.send(&format!("/api/v1/halls?{query}"), "text/csv", seat_list(1)).await;
        answer.problem(422, "invalid");
        answer.says(named);
    }
    assert_eq!(site.count("hall").await, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_program_gets_warnings_in_its_language_and_the_same_names_in_any(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;

    let answer = operator.with("accept-language", "ja").send(NEW_HALL, "text/csv", "列,番号\nA,1\n").await;

    answer.says("エリアの項目がないため");
    assert_eq!(on_sale(&operator, answer.id()).await.seats("zone").await, ["Main"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn an_upload_is_named_in_its_uploaders_language_and_warns_in_its_readers(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;

    let preview = operator.with("accept-language", "ja").upload("plan.csv", "列,番号\nA,1\n").await.redirect();

    operator.get(&preview).await.expect(200).says("There is no zone column, so every seat is in “客席”.");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_plans_names_stay_text_on_its_map(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let plan = "zone,row,seat,category\n\"\"\"Gods\"\" R&B\",1,1,Standard\n";
    let hall = operator.send(crate::season::NEW_HALL, "text/csv", plan).await.id();

    let page = operator.get(&format!("/admin/halls/{hall}")).await.expect(200).text;

    assert!(page.contains(r#"aria-label="&quot;Gods&quot; R&amp;B, row "#), "{page}");
}
