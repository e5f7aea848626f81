//! A run: scheduled on the grid, and changed at once on its page and through the API.

use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    form::Form,
    season::{Season, evening, seat_list},
    site::Site,
    visitor::text,
};

async fn read(date: &Season) -> Value {
    date.operator.get(&format!("/api/v1/performances/{}", date.performance)).await.expect(200).json()
}

/// Presses a button that draws the form again.
async fn press(form: Form, verb: &str, words: &str) -> Form {
    let form = form.set("do", verb);
    form.again(&form.send().await.expect(200), words)
}

/// Previews the change, sees these words, and confirms it. Returns what is said then.
async fn confirm(form: Form, words: &str) -> String {
    let done = press(form, "preview", words).await.set("do", "apply").send().await.expect(303);
    done.flash().unwrap().1
}

#[sqlx::test(migrations = "../migrations")]
async fn only_the_dates_that_are_ticked_on_the_grid_are_scheduled(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 1).await;
    let path = format!("/admin/performances/new?show_id={}&hall_id={}", season.show, season.hall);
    let blank = season.operator.form(&path, "First day").await.fill("Standard", "3000");
    let form = blank.clone().set("first_day", &evening(29)[..10]).set("last_day", &evening(31)[..10]);
    let form = press(form.set("times", "14:00, 19:00"), "preview", "Hall taken: Hamlet").await;

    form.clone().set("do", "publish").send().await.expect(422).says("Tick the dates that you want");
    let form = press(form, "tick-all", "5 dates").await;
    let form = press(form, "tick-14:00", "2 dates").await.add("start", evening(30).replace("19:00", "14:00"));
    form.clone().set("times", "18:00").set("do", "publish").send().await.expect(422).says("have changed since");
    let half_typed = press(form.set("times", "14:00, 1"), "preview", "is not a time").await;
    let form = press(half_typed.set("times", "14:00, 19:00"), "preview", "3 dates").await;
    form.set("doors_minutes", 30).set("label-relaxed", "yes").set("do", "publish").send().await.redirect();

    let scheduled = "performance where status = 'published' and doors_minutes = 30 and labels = '{relaxed}'";
    assert_eq!((site.count(scheduled).await, site.count("performance").await), (3, 4));
    blank.set("first_day", &evening(40)[..10]).set("do", "draft").send().await.redirect();
    assert_eq!(site.count("performance where status = 'draft'").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_page_changes_only_what_is_touched_in_whichever_hall(db: PgPool) {
    let site = Site::start(db).await;
    let first = Season::priced(&site.staff("operator").await).await;
    let second = first
        .on(json!({
            "status": "draft", "prices": { "S": 8000, "A": 4000 }, "labels": ["Cast A", "relaxed"], "notice": "Strobes",
            "max_seats_per_customer": 2, "ticket_types": [{ "name": "Student", "prices": { "A": 2000 } }],
        }))
        .await;
    let barn = first.operator.send("/api/v1/halls?name=Barn&time_zone=Asia/Tokyo", "text/csv", seat_list(1)).await.id();
    let on_tour = first.on(json!({ "hall_id": barn, "prices": { "Standard": 3000 } })).await;
    let path = format!("/admin/shows/{}/performances", first.show);
    let open = async || first.operator.form(&path, "Preview the changes").await;
    let mut expected = [read(&first).await, read(&second).await, read(&on_tour).await];

    let unsaved = second.edit_form().await.send().await;
    assert_eq!(unsaved.flash().unwrap().0, "Info");
    let form = open().await.fill("S", "9,500").set("label-after-talk", "yes").set("status", "pause");
    assert_eq!(confirm(form, "¥8,000 → ¥9,500").await, "Changed 3 dates.");

    expected[0]["prices"]["S"] = json!(9500);
    expected[1]["prices"]["S"] = json!(9500);
    expected[1]["labels"] = json!(["Cast A", "relaxed", "after-talk"]);
    for published in [0, 2] {
        expected[published]["labels"] = json!(["after-talk"]);
        expected[published]["status"] = json!("paused");
    }
    assert_eq!([read(&first).await, read(&second).await, read(&on_tour).await], expected);

    let form = open().await.fill("A, in advance", "2500").set("clear-max_seats_per_customer", "yes");
    let form = form.set("drop_label", "Cast A").set("status", "publish");
    assert_eq!(confirm(form, "2 other dates stay").await, "Changed 1 date.");

    expected[1]["ticket_types"][0]["prices"]["A"] = json!(2500);
    expected[1]["max_seats_per_customer"] = Value::Null;
    expected[1]["labels"] = json!(["relaxed", "after-talk"]);
    expected[1]["status"] = json!("published");
    assert_eq!([read(&first).await, read(&second).await, read(&on_tour).await], expected);

    let earlier = open().await.set("date", &first.performance).set("clock", "18:30");
    let previewed = press(earlier, "preview", "Change 1 date").await.set("do", "apply");
    first.set_status("published").await;
    let refused = previewed.send().await.expect(412);
    previewed.again(&refused, "since the preview").set("do", "apply").send().await.redirect();
    let moved = read(&first).await;
    assert_eq!([&moved["starts_at"], &moved["cancel_until"]].map(|time| &text(time)[11..16]), ["18:30"; 2]);
    assert_eq!(read(&second).await, expected[1]);

    first.book(&site.token_holder().await, &[1]).await;
    second.book(&site.token_holder().await, &[2]).await;
    first.operator.get(&format!("/admin/shows/{}", first.show)).await.says("¥13,500");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_api_changes_a_run_or_some_of_its_dates_all_or_none(db: PgPool) {
    let site = Site::start(db).await;
    let first = Season::priced(&site.staff("operator").await).await;
    let second = first
        .on(json!({
            "prices": { "S": 8000, "A": 4000 }, "doors_minutes": 45, "labels": ["Cast A"],
            "notice": "Strobes", "notice_translations": { "ja": "強い光を使います" },
        }))
        .await;
    let path = format!("/api/v1/shows/{}/performances", first.show);
    let change = async |changes: Value| first.operator.patch(&path, changes).await;

    let changes = json!({ "prices": { "S": 7000 }, "add_labels": ["relaxed"] });
    assert_eq!(change(changes.clone()).await.expect(200).json(), json!({ "changed": 2 }));
    assert_eq!(change(changes).await.expect(200).json(), json!({ "changed": 0 }));
    assert_eq!(read(&second).await["prices"], json!({ "S": 7000, "A": 4000 }));
    let listed = &site.guest.get("/api/v1/performances").await.json()["items"][1];
    assert_eq!(listed["labels"], json!(["Cast A", "relaxed"]));
    assert_eq!(&text(&listed["doors_open_at"])[11..16], "18:15");
    assert_eq!(listed["notice_translations"]["ja"], "強い光を使います");

    let one = json!({ "only": [second.performance], "notice": "Haze", "doors_minutes": null });
    assert_eq!(change(one).await.expect(200).json()["changed"], 1);
    let changed = read(&second).await;
    assert_eq!((&changed["notice_translations"], &changed["doors_open_at"]), (&json!({}), &Value::Null));
    assert!(read(&first).await["notice"].is_null());
    first.operator.get("/admin/audit?q=Haze").await.says("45 minutes before the start");

    second.book(&site.token_holder().await, &[1]).await;
    let before = [read(&first).await, read(&second).await];
    for (field, value) in [
        ("status", json!("draft")),
        ("status", json!("postponed")),
        ("only", json!([])),
        ("only", json!([first.performance, first.hall])),
        ("only", json!(["the first"])),
        ("doors_minutes", json!(-1)),
        ("labels", json!(["x".repeat(31)])),
    ] {
        assert_eq!(change(json!({ "ticket_fee": 110, field: value })).await.problem(422, "invalid")["field"], field);
    }
    assert_eq!([read(&first).await, read(&second).await], before);
    first.operator.patch(&path.replace(&first.show, &first.hall), json!({})).await.problem(404, "not_found");
}
