//! A show's translations, and the categories that it has in a hall.

use serde_json::json;
use sqlx::PgPool;

use crate::{season::Season, site::Site};

#[sqlx::test(migrations = "../migrations")]
async fn a_translation_is_shown_to_its_readers_until_it_is_emptied(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let japanese = operator.with("accept-language", "ja");
    let form = operator.form("/admin/shows/new", "Title").await;

    let page = form.set("title", "Hamlet").set("title-ja", "ハムレット").send().await.redirect();

    japanese.get("/admin/shows").await.says("ハムレット");
    operator.get("/admin/shows").await.says("Hamlet");
    operator.get(&page).await.says("<details open");
    operator.form(&page, "Title").await.set("title-ja", " ").send().await.redirect();
    japanese.get("/admin/shows").await.says("Hamlet");
}

#[sqlx::test(migrations = "../migrations")]
async fn two_people_can_each_change_their_own_text_of_a_show(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 1).await;
    let page = format!("/admin/shows/{}", season.show);
    let form = season.operator.form(&page, "Title").await;

    form.clone().set("title-ja", "リア王").send().await.redirect();
    form.clone().set("title", "Lear").send().await.redirect();
    form.set("title-ja", "ハムレット").send().await.expect(412).says("リア王");

    let saved = season.operator.get(&page).await;
    assert_eq!([saved.input("title"), saved.input("title-ja")], ["Lear", "リア王"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_show_gets_its_own_categories_and_a_stale_map_changes_none(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let hamlet = Season::open(&operator, 2).await;
    let show = operator.post("/api/v1/shows", json!({ "title": "Lear" })).await.id();
    let mut lear = hamlet.clone();
    lear.show = show;
    let lear = lear.on(json!({})).await;
    let page = format!("/admin/shows/{}/categories/{}", hamlet.show, hamlet.hall);
    operator.get(&format!("/admin/shows/{}", hamlet.show)).await.says(&page);
    let form = operator.form(&page, "Set category").await.set("category", "Box").set("color", "#4a66a8");

    form.send().await.expect(422);
    form.clone().add("seat[]", hamlet.seats[0]).send().await.redirect();
    let stale = form.clone().add("seat[]", hamlet.seats[1]).send().await.expect(412);

    assert_eq!(hamlet.seats("category").await, ["Box", "Standard"]);
    assert_eq!(lear.seats("category").await, ["Standard"; 2]);
    operator.get(&page).await.says("Box");
    form.again(&stale, "Set category").send().await.redirect();
    assert_eq!(hamlet.seats("category").await, ["Box"; 2]);
}
