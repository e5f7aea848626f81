//! What a buyer saw is what is booked, and later terms leave a booking alone.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    form::Form,
    mailbox::Mailbox,
    season::{Season, evening},
    site::Site,
    visitor::{Visitor, text},
};

async fn review(season: &Season, customer: &Visitor, position: usize) -> Form {
    season.hold(customer, position).await;
    customer.form(&format!("/checkout/{}", season.performance), "Confirm booking").await
}

#[sqlx::test(migrations = "../migrations")]
async fn a_price_or_a_start_that_changes_during_the_review_is_shown_and_asked_again(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let aki = site.customer("aki").await;
    let confirm = review(&season, &aki, 1).await;
    let afternoon = evening(30).replace("19:00", "14:00");
    season.edit_form().await.fill("S", "12,000").fill("Starts", &afternoon).send().await.redirect();

    let page = aki.get(&confirm.send().await.redirect()).await.expect(200);

    assert_eq!(site.count("booking").await, 0);
    page.says("The total is now ¥12,000, not ¥9,000.");
    page.says("14:00, not ");
    assert!(confirm.again(&page, "Confirm booking").send().await.redirect().starts_with("/bookings/"));
    assert_eq!(site.count("ticket where price = 12000").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_deadline_or_a_mark_that_changes_during_the_review_is_asked_again_too(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let aki = site.customer("aki").await;
    let confirm = review(&season, &aki, 1).await;
    season.edit_form().await.set("cancel_until", 72).send().await.redirect();
    let page = aki.get(&confirm.send().await.redirect()).await;
    page.says("Cancelling now ends on");

    season.paint(&[1], "mark", "restricted_view").await.1.redirect();
    let page = aki.get(&confirm.again(&page, "Confirm booking").send().await.redirect()).await;

    page.says("described differently");
    assert_eq!(site.count("booking").await, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_program_that_expects_another_total_or_start_books_nothing_and_keeps_its_key(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let aki = site.customer("aki").await;
    let order = |field: &str, value| {
        let mut order = season.order(&[1, 2]);
        order[field] = value;
        aki.order_under("one", order)
    };

    assert_eq!(order("expected_total", json!(9000)).await.problem(409, "price_changed")["total"], 14_500);
    order("expected_starts_at", json!("2030-01-01T19:00:00+09:00")).await.problem(409, "terms_changed");
    order("expected_total", json!(14_500)).await.expect(201);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_desk_is_asked_again_if_the_prices_that_it_read_out_have_changed(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let sale = season.operator.form(&season.admin("/sell"), "Sell these seats").await;
    let sale = sale.add("seat[]", season.seats[1]).set("name", "Cho");
    season.edit_form().await.fill("S", "12000").send().await.redirect();

    let page = sale.send().await.expect(409);

    page.says("¥12,000");
    sale.again(&page, "Sell these seats").send().await.redirect();
    assert_eq!(site.count("ticket where price = 12000").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_booking_keeps_the_deadline_that_it_was_sold_with(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let (aki, ben) = (site.customer("aki").await, site.customer("ben").await);
    let early = season.book(&aki, &[1]).await;
    season.edit_form().await.set("cancel_until", 24 * 40).send().await.redirect();
    let late = season.book(&ben, &[2]).await;

    aki.cancel(&early).await;
    ben.delete(&format!("/api/v1/bookings/{}", text(&late["id"]))).await.problem(409, "deadline_passed");
}

#[sqlx::test(migrations = "../migrations")]
async fn those_whose_date_moves_to_within_its_deadline_can_still_cancel(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let (aki, mailbox) = (site.customer("aki").await, Mailbox::start().await);
    season.edit_form().await.set("cancel_until", 24 * 7).send().await.redirect();
    let booking = season.book(&aki, &[1]).await;

    season.edit_form().await.fill("Starts", &evening(3)).send().await.redirect();

    site.deliver_to(&mailbox).await;
    let letter = mailbox.inbox.wait_for("aki", "New time").await;
    let new_start = text(&letter["Text"]).split_once("Is now: ").unwrap().1.lines().next().unwrap();
    assert!(text(&letter["Text"]).contains(&format!("cancelled until {new_start}")), "{}", letter["Text"]);
    aki.cancel(&booking).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn a_move_that_changes_the_total_leaves_both_figures_in_the_history(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let booking = season.book(&site.customer("aki").await, &[1]).await;
    let page = format!("/admin/bookings/{}", text(&booking["id"]));
    let form = season
        .operator
        .form(&format!("{page}/move?ticket={}", text(&booking["tickets"][0]["id"])), "Move to these")
        .await;

    form.add("seat[]", season.seats[2]).set("reprice", "yes").send().await.redirect();

    let total =
        r#"audit_entry where changes @> '[{"field": "total", "from": {"minor": 9000}, "to": {"minor": 5500}}]'"#;
    assert_eq!(site.count(total).await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn my_bookings_begin_with_the_next_performance_however_many_pages_there_are(db: PgPool) {
    let site = Site::start_with(db, &[("ZASEKI_RATE_SCALE", "100")]).await;
    let (later, aki) = (Season::open(&site.staff("operator").await, 50).await, site.customer("aki").await);
    let next = later.on(json!({ "starts_at": evening(2) })).await.book(&aki, &[0]).await;
    for position in 0..50 {
        later.book(&aki, &[position]).await;
    }

    let page = aki.get("/bookings").await.expect(200).text;

    assert!(page.split_once("<small>Booking ").unwrap().1.starts_with(text(&next["reference"])));
}
