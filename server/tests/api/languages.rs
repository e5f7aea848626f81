//! Each reader gets their own language, and a program gets what it always got.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    cases::encoded,
    season::Season,
    site::Site,
    visitor::{Visitor, text},
};

#[sqlx::test(migrations = "../migrations")]
async fn the_switch_comes_first_then_the_account_then_the_browser_then_the_site(db: PgPool) {
    let site = Site::start(db).await;
    let language_of = async |visitor: &Visitor| {
        let page = visitor.get("/").await.expect(200);
        page.says(&format!("<html lang=\"{}\"", page.header("content-language")));
        page.header("content-language").to_owned()
    };
    let aki = site.guest.sign_up("Aki", "aki@example.com").await;

    assert_eq!(language_of(&site.guest).await, "en");
    assert_eq!(language_of(&site.guest.with("accept-language", "fr, en;q=0.2, ja-JP;q=0.8")).await, "ja");
    site.sql("update account set language = 'ja'").await;
    assert_eq!(language_of(&aki.with("accept-language", "en-GB")).await, "ja");
    let switched = format!("{}; zaseki_language=en", aki.headers["cookie"].to_str().unwrap());
    assert_eq!(language_of(&site.guest.with("cookie", &switched).with("accept-language", "ja")).await, "en");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_refusal_is_worded_in_the_callers_language_under_the_same_code(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    season.book(&site.customer("aki").await, &[1]).await;
    let ben = site.customer("ben").await;

    for (language, detail) in [
        ("en", "Already taken: Stalls, row 1, seat 2."),
        ("ja", "次の座席はすでに埋まっています：Stalls 1列 2番"),
        ("xx, *;q=nonsense", "Already taken: Stalls, row 1, seat 2."),
    ] {
        let answer = ben.with("accept-language", language).order(season.order(&[1])).await.expect(409);
        assert_eq!((text(&answer.json()["code"]), text(&answer.json()["detail"])), ("seat_taken", detail));
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_japanese_site_answers_in_japanese_but_keeps_its_columns_for_programs(db: PgPool) {
    base::database::migrate(&db).await.unwrap();
    sqlx::query("update site set language = 'ja'").execute(&db).await.unwrap();
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let list = season.path("door-list.csv");

    let missing = site.guest.get("/api/v1/nothing").await.expect(404);
    assert_eq!(missing.json()["detail"], "該当するページが見つかりません。");
    season.operator.get(&list).await.says("reference");
    season.operator.with("accept-language", "ja").get(&list).await.says("予約番号");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_show_has_a_title_for_each_language_that_it_was_given(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let hall = Season::open(&operator, 1).await.hall;
    let show = json!({ "title": "夏の夜の夢", "description": "喜劇", "title_translations": { "en": "A Dream" } });
    let show = operator.post("/api/v1/shows", show).await.id();
    let date = json!({ "show_id": show, "hall_id": hall, "starts_at": "2099-04-01T19:00", "status": "published" });
    operator.post("/api/v1/performances", date).await.expect(201);

    for (language, title, date) in [("en", "A Dream", "Wed 1 Apr"), ("ja", "夏の夜の夢", "4月1日(水)")] {
        let page = site.guest.with("accept-language", language).get(&format!("/shows/{show}")).await;
        [title, date, "喜劇"].into_iter().for_each(|words| page.says(words));
    }
    let unknown = json!({ "title": "Lear", "title_translations": { "xx": "Lear" } });
    operator.post("/api/v1/shows", unknown).await.problem(422, "invalid");
}

#[sqlx::test(migrations = "../migrations")]
async fn one_audit_entry_reads_and_is_found_in_either_language(db: PgPool) {
    let site = Site::start(db).await;
    let staff = site.guest.sign_up("Staff", "staff@example.com").await;
    site.sql("update account set role = 'operator' where name = 'Staff'").await;
    Season::priced(&staff).await;

    let english = staff.get(&format!("/admin/audit?q={}", encoded("公演を登録"))).await;
    ["Scheduled a performance", "Price of S", "¥9,000"].into_iter().for_each(|words| english.says(words));
    let japanese = staff.with("accept-language", "ja").get("/admin/audit?q=scheduled+hamlet").await;
    ["公演を登録", "Sの料金", "9,000円"].into_iter().for_each(|words| japanese.says(words));
}
