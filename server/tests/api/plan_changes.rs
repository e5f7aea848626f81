//! A change of a hall's plan sets no price by itself, and changes nobody's ticket in silence.

use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    mailbox::Mailbox,
    season::{PRICED_PLAN, Season},
    site::Site,
    visitor::text,
};

#[sqlx::test(migrations = "../migrations")]
async fn the_seats_of_a_new_category_are_off_sale_until_it_has_a_price(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let aki = site.customer("aki").await;

    season.paint(&[3], "category", "Box").await.1.redirect();

    assert_eq!(season.seats("status").await, ["free", "free", "free", "blocked"]);
    assert_eq!(season.seats("price").await[3], Value::Null);
    aki.order(season.order(&[3])).await.problem(409, "no_price");
    season.operator.get("/admin").await.says("Needs a price");
    site.guest.get(&format!("/shows/{}", season.show)).await.says("2 seats left");
    season.edit_form().await.fill("Box", "20000").send().await.redirect();
    assert_eq!(season.book(&aki, &[3]).await["total"], 20_000);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_category_that_is_painted_over_and_back_has_its_own_price_again(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;

    season.paint(&[2, 3], "category", "S").await.1.redirect();
    site.guest.get("/").await.says("From ¥9,000");
    season.edit_form().await.fill("S", "8000").send().await.redirect();
    season.paint(&[2, 3], "category", "A").await.1.redirect();

    assert_eq!(season.seats("price").await, [8000, 8000, 5500, 5500]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_plan_with_other_categories_says_that_scheduled_shows_keep_theirs(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let plan = PRICED_PLAN.replace(",A,", ",B,");
    let preview = format!("{}?hall={}", season.operator.upload("plan.csv", plan).await.redirect(), season.hall);

    season.operator.get(&preview).await.says("The new category of 2 seats is only for shows");
    season.operator.form(&preview, "Replace the plan").await.send().await.redirect();

    assert_eq!(season.seats("category").await, ["S", "S", "A", "A"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_plan_that_drops_a_sold_wheelchair_place_and_a_held_seat_names_both_first_and_mails_once(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let (aki, mailbox) = (site.customer("aki").await, Mailbox::start().await);
    let bookings = [season.book(&aki, &[0]).await, season.on(json!({})).await.book(&aki, &[0]).await];
    season.hold(&aki, 3).await;
    let plan = PRICED_PLAN.replace("wheelchair", "").replace("Balcony,1,2,A,\n", "");
    let preview = format!("{}?hall={}", season.operator.upload("plan.csv", plan).await.redirect(), season.hall);

    let page = season.operator.get(&preview).await;
    bookings.iter().for_each(|booking| page.says(text(&booking["reference"])));
    page.says("Held, and removed");
    season.operator.form(&preview, "Replace the plan").await.send().await.redirect();

    site.deliver_to(&mailbox).await;
    let [letter] = &mailbox.inbox.about("A change to your seats").await[..] else { panic!("expected one letter") };
    assert_eq!(text(&letter["Text"]).matches("Wheelchair place → Ordinary seat").count(), 2);
    assert!(text(&letter["Text"]).contains("Balcony, row 1, seat 2: Removed"));
}

#[sqlx::test(migrations = "../migrations")]
async fn marking_a_sold_seat_asks_first_and_asks_again_if_another_is_sold_meanwhile(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let aki = site.customer("aki").await;
    let first = season.book(&aki, &[2]).await;

    let (form, page) = season.paint(&[2, 3], "mark", "restricted_view").await;
    let page = page.expect(200);
    page.says(text(&first["reference"]));
    let second = season.book(&site.customer("ben").await, &[3]).await;
    let approve = |page| form.again(page, "Yes, change them").set("mark", "restricted_view").set("approved", "mark");
    let page = approve(&page).send().await.expect(200);
    page.says(text(&second["reference"]));

    assert_eq!(site.count("seat where mark = 'restricted_view'").await, 0);
    approve(&page).send().await.redirect();
    assert_eq!(site.count("job where starts_with(key, 'seats-changed')").await, 2);
}
