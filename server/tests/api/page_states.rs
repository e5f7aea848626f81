//! What pages say of a house that is full, and of a booking that is partly cancelled or used.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    season::{NEW_HALL, Season},
    site::Site,
    visitor::text,
};

#[sqlx::test(migrations = "../migrations")]
async fn a_full_house_says_so_to_all_and_names_the_wheelchair_place_that_is_left(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, aki) = (site.staff("operator").await, site.customer("aki").await);
    let plan = "row,seat,category,mark\nA,1,Standard,\nA,2,Standard,wheelchair";
    let hall = operator.send(NEW_HALL, "text/csv", plan).await.id();
    let show = operator.post("/api/v1/shows", json!({ "title": "Hamlet" })).await.id();
    let season = Season::of(&operator, hall, show).await;
    let id = &season.performance;

    season.book(&aki, &[0]).await;
    operator.get(&format!("/performances/{id}")).await.says("Any free wheelchair place can be chosen");
    operator.get("/").await.says("Wheelchair places only");
    operator.get("/admin").await.says("On sale");

    season.book(&aki, &[1]).await;
    operator.get(&format!("/performances/{id}")).await.says("Sold out. Seats come back");
    for tab in ["", "/sell", "/blocks", "/waiting-list", "/edit"] {
        operator.get(&format!("/admin/performances/{id}{tab}")).await.says("Sold out");
    }

    let (ben, list) = (site.customer("ben").await, format!("/waiting/{id}/list"));
    ben.submit("/api/actions/join-list", &[("performance", id), ("count", "1")]).await.redirect();
    ben.get(&list).await.says("You are number 1 on the list, for 1 seat.");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_booking_shows_its_live_tickets_first_and_asks_for_nothing_once_they_are_used(db: PgPool) {
    let site = Site::start(db).await;
    let (season, aki) = (Season::open(&site.staff("operator").await, 2).await, site.customer("aki").await);
    let booking = season.book(&aki, &[0, 1]).await;
    let (id, first, second) = (text(&booking["id"]), &booking["tickets"][0], &booking["tickets"][1]);
    aki.delete(&format!("/api/v1/bookings/{id}/tickets/{}", text(&first["id"]))).await.expect(200);

    let page = aki.get(&format!("/bookings/{id}")).await;
    let place = |words| page.text.find(words).unwrap();
    assert!(place(text(&second["secret"])) < place("Cancelled"));
    page.says("to pay at the door");

    let scan = json!({ "performance_id": season.performance, "secret": second["secret"], "any_day": true });
    season.operator.post("/api/v1/check-ins", scan).await.expect(201);
    aki.get(&format!("/bookings/{id}")).await.says("1 seat · checked in");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_form_that_is_sent_late_says_only_what_it_did(db: PgPool) {
    let site = Site::start(db).await;
    let (season, aki) = (Season::open(&site.staff("operator").await, 2).await, site.customer("aki").await);
    let (performance, seats) = (("performance", &*season.performance), [0, 1].map(|n| season.seats[n].to_string()));
    let order = [performance, ("seat[]", &seats[0]), ("seat[]", &seats[1]), ("key", "once")];
    let id = aki.submit("/api/actions/confirm", &order).await.redirect().replace("/bookings/", "");
    let first = aki.get(&format!("/api/v1/bookings/{id}")).await.json()["tickets"][0]["id"].clone();
    aki.delete(&format!("/api/v1/bookings/{id}/tickets/{}", text(&first))).await.expect(200);
    let cancel = async || aki.submit("/api/actions/cancel", &[("booking", &*id)]).await.flash().unwrap();

    let (tone, words) = cancel().await;

    assert!(tone == "Good" && words.starts_with("Cancelled 1 ticket: "), "{tone} {words}");
    assert_eq!(cancel().await.0, "Info");
    assert_eq!(aki.submit("/api/actions/confirm", &order).await.expect(303).flash(), None);
    assert_eq!(aki.submit("/api/actions/release", &[performance]).await.flash().unwrap().0, "Info");
}

#[sqlx::test(migrations = "../migrations")]
async fn readers_of_two_languages_do_not_share_a_drawing_of_the_map(db: PgPool) {
    let site = Site::start(db).await;
    let map = format!("/performances/{}", Season::open(&site.staff("operator").await, 2).await.performance);

    site.guest.with("accept-language", "en").get(&map).await.says(r#", free""#);
    let japanese = site.guest.with("accept-language", "ja").get(&map).await;

    japanese.says("この座席を仮押さえする");
    assert!(!japanese.text.contains(r#", free""#));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_booking_keeps_the_language_in_which_it_was_confirmed(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 1).await;
    let (aki, seat) = (site.customer("aki").await.with("accept-language", "ja"), season.seats[0].to_string());

    let form = [("performance", &*season.performance), ("seat[]", &seat), ("key", "once")];
    let booking = aki.submit("/api/actions/confirm", &form).await.redirect();

    aki.get(&booking).await.says("カレンダーに追加");
    assert_eq!(site.count("booking where language = 'ja'").await, 1);
}
