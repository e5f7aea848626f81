//! A form or a PATCH that was made from an older reading never undoes a newer change.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    season::{Season, evening},
    site::Site,
};

#[sqlx::test(migrations = "../migrations")]
async fn the_second_to_save_a_performance_is_shown_the_first_change_and_does_not_undo_it(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    season.book(&site.customer("aki").await, &[1]).await;
    let (first, second) = (season.edit_form().await, season.edit_form().await.fill("A", "6000"));
    first.fill("Starts", &evening(35)).send().await.redirect();

    let page = second.send().await.expect(412);

    page.says(&format!("The start is now “{}”", evening(35)));
    second.again(&page, "Starts").send().await.redirect();
    let saved = season.edit_form().await;
    assert_eq!((saved.value("Starts"), saved.value("A")), (&*evening(35), "6,000"));
    assert_eq!(site.count("job where starts_with(key, 'time-changed')").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_price_lands_on_the_category_that_it_was_typed_beside(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let form = season.edit_form().await.fill("S", "8000").fill("A", "4000");
    season.paint(&[0, 1], "category", "A").await.1.redirect();

    form.send().await.redirect();

    assert_eq!(season.seats("price").await, [4000; 4]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_note_and_a_phone_number_that_two_staff_save_are_both_kept_but_two_notes_clash(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let page = season.sell(1, &[]).await;
    let form = season.operator.form(&page, "Note for staff").await;

    form.clone().set("note", "Has paid").send().await.redirect();
    form.clone().set("phone", "090-0000-0123").send().await.redirect();
    form.set("note", "Comes late").send().await.expect(412).says("The note is now “Has paid”");

    assert_eq!(site.count("booking where note = 'Has paid' and phone = '090-0000-0123'").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_move_whose_date_box_and_map_disagree_shows_that_date_and_moves_nothing(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let later = season.on(json!({})).await;
    let page = season.sell(1, &[]).await;
    let ticket = season.operator.get(&page).await.input("ticket");
    let form = season.operator.form(&format!("{page}/move?ticket={ticket}"), "Move to these").await;

    let answer = form.set("date", &later.performance).add("seat[]", season.seats[2]).send().await.expect(412);

    assert_eq!(answer.input("to"), later.performance);
    assert_eq!(site.count("audit_entry where action = 'moved-tickets'").await, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_forms_of_a_show_the_settings_a_hall_a_status_and_a_role_undo_nothing_either(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let admin = site.staff("admin").await;
    let show = admin.form(&format!("/admin/shows/{}", season.show), "Title").await;
    show.clone().set("description", "Long.\r\nVery long.").send().await.redirect();
    show.set("title", "Lear").send().await.redirect();
    assert_eq!(site.count("show where title = 'Lear' and description like 'Long.%'").await, 1);

    let settings = admin.form("/admin/settings", "Currency").await;
    settings.clone().set("keep_days", 900).send().await.redirect();
    settings.set("name", "Globe").send().await.redirect();
    assert_eq!(site.count("site where name = 'Globe' and keep_days = 900").await, 1);

    let hall =
        admin.form(&format!("/admin/halls/{}", season.hall), "Save name and time zone").await.set("do", "details");
    hall.clone().set("name", "Barn").send().await.redirect();
    hall.set("name", "Shed").send().await.expect(412);

    let pause = admin.form(&season.admin(""), "Pause the sale").await;
    season.set_status("draft").await;
    pause.send().await.expect(412);

    let role = admin.form("/admin/people", "Role of operator").await;
    role.clone().set("role", "door").send().await.redirect();
    role.set("role", "operator").send().await.expect(412);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_patch_changes_only_what_it_names_and_is_refused_under_an_old_tag(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let path = format!("/api/v1/performances/{}", season.performance);
    let tag = site.guest.get(&path).await.expect(200).header("etag").to_owned();
    let at_that_tag = season.operator.with("if-match", &tag);

    let changes = json!({ "starts_at": evening(35), "prices": { "A": 6000 }, "status": "paused" });
    let changed = at_that_tag.patch(&path, changes).await.expect(200).json();
    at_that_tag.patch(&path, json!({ "minutes": 90 })).await.problem(412, "stale");

    assert_eq!((&changed["prices"], &changed["status"]), (&json!({ "S": 9000, "A": 6000 }), &json!("paused")));
    assert_eq!(changed["cancel_until"], format!("{}:00+09:00", evening(34)));
    let cleared = season.operator.patch(&path, json!({ "cancel_until": null })).await.expect(200).json();
    assert_eq!((&cleared["cancel_until"], &cleared["minutes"]), (&json!(null), &json!(120)));
}
