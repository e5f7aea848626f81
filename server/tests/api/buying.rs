//! What a customer sees of money, without JavaScript: prices, the order, paying, refunds, and the mail about them.

use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    form::Form,
    mailbox::Mailbox,
    season::Season,
    site::Site,
    visitor::{Answer, Visitor, each, text},
};

/// ¥3,000 a seat or ¥2,000 for a student, with ¥100 for each ticket and ¥200 for the order. Cancelling costs ¥500.
async fn season(site: &Site) -> Season {
    let terms = json!({
        "prices": { "Standard": 3000 }, "on_the_day": { "Standard": 3500 },
        "ticket_types": [
            { "name": "Student", "prices": { "Standard": 2000 } },
            { "name": "Critic", "prices": { "Standard": 0 }, "desk_only": true },
        ],
        "ticket_fee": 100, "order_fee": 200, "cancel_fee": 500, "payment_methods": ["card", "konbini", "door"],
    });
    Season::open(&site.staff("operator").await, 10).await.on(terms).await
}

async fn add_code(season: &Season, code: &str, amount: i64) {
    season.operator.post("/api/v1/discount-codes", json!({ "code": code, "amount": amount })).await.expect(201);
}

async fn review(season: &Season, customer: &Visitor, position: usize) -> String {
    season.hold(customer, position).await;
    format!("/checkout/{}", season.performance)
}

fn page_of(booking: &Value) -> String {
    format!("/bookings/{}", text(&booking["id"]))
}

async fn after(customer: &Visitor, form: &Form) -> Answer {
    customer.page_after(&form.send().await.expect(303)).await.expect(200)
}

#[track_caller]
fn lacks(page: &Answer, words: &str) {
    assert!(!page.text.contains(words), "the page says {words:?}");
}

#[track_caller]
fn reads(letter: &Value, passages: &[&str]) {
    for words in passages {
        assert!(text(&letter["Text"]).contains(words), "no {words:?} in {}", letter["Text"]);
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn what_the_review_shows_is_what_is_booked(db: PgPool) {
    let site = Site::paying(db).await;
    let (season, aki) = (season(&site).await, site.customer("aki").await);
    add_code(&season, "SPRING", 1000).await;

    site.guest.get(&format!("/shows/{}", season.show)).await.says("From ¥3,300, fees included");
    let map = site.guest.get(&format!("/performances/{}?seats={}", season.performance, season.seats[0])).await;
    for words in ["¥3,100 in advance, ¥3,600 on the day", "¥2,100", "Plus a fee of ¥200 an order", "¥3,300"] {
        map.says(words);
    }
    lacks(&map, "Critic");

    let review = review(&season, &aki, 0).await;
    let first = aki.get(&review).await;
    for words in ["Order and pay ¥3,300 by card", "less ¥500 for each ticket", "/pages/seller", "Update the total"] {
        first.says(words);
    }
    lacks(&first, "Critic");

    // Picked, and confirmed without Update.
    let form = aki.form(&review, "by card").await.set(&format!("types[s{}]", season.seats[0]), "Student");
    let form = form.set("code", "spring").set("method", "door");
    let page = after(&aki, &form).await;
    page.says("Nothing is booked yet");
    assert_eq!(site.count("booking").await, 0);

    // The picks outlast a change of the terms.
    let form = form.again(&page, "Confirm booking: ¥1,300 at the door");
    site.sql("update performance set cancel_fee = null").await;
    let page = after(&aki, &form).await;
    page.says("The terms for refunds have changed.");

    let page = after(&aki, &form.again(&page, "Confirm booking: ¥1,300 at the door")).await;
    page.says("¥1,300 to pay at the door");
    page.says("Pay ¥1,300 by card");
    assert_eq!(site.count("ticket where ticket_type = 'Student' and discount = 1000").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_wrong_code_is_tried_once_and_a_tiny_total_is_explained(db: PgPool) {
    let site = Site::paying(db).await;
    let (season, aki) = (season(&site).await, site.customer("aki").await);
    let season = season.on(json!({ "prices": { "Standard": 3000 }, "payment_methods": ["card"] })).await;
    add_code(&season, "ALMOST", 2970).await;
    add_code(&season, "ALL", 3000).await;
    let review = review(&season, &aki, 0).await;

    let refused = aki.get(&format!("{review}?code=LATER&apply=yes")).await.redirect();
    add_code(&season, "LATER", 1000).await;
    let page = aki.get(&refused).await.expect(200);
    page.says(r#"class="error">That discount code is not valid"#);
    page.says("Order and pay ¥3,000 by card");
    aki.get(&format!("{refused}&apply=yes")).await.says("Order and pay ¥2,000 by card");

    let page = aki.get(&format!("{review}?code=ALMOST&method=card")).await;
    page.says("A card cannot be charged ¥30");
    page.says("Confirm booking: ¥30 at the door");

    let form = aki.form(&format!("{review}?code=ALL&method=card"), "Confirm booking").await;
    after(&aki, &form).await.says("Your seats are booked");
    assert!(site.stripe().sessions().is_empty());
}

#[sqlx::test(migrations = "../migrations")]
async fn a_card_order_outlasts_an_outage_and_back_and_is_paid_and_refunded(db: PgPool) {
    let site = Site::paying(db).await;
    let (season, aki, mailbox) = (season(&site).await, site.customer("aki").await, Mailbox::start().await);
    // Her address is not confirmed, and these use up the week's letters.
    for position in 1..5 {
        season.book(&aki, &[position]).await;
    }
    site.deliver_to(&mailbox).await;
    let review = review(&season, &aki, 0).await;
    let confirm = aki.form(&review, "by card").await;

    site.stripe().set_down(true);
    let page = after(&aki, &confirm).await;
    for words in ["could not be opened", "Your seats are kept until then", "Pay at the door instead"] {
        page.says(words);
    }
    lacks(&page, "QR code");
    site.stripe().set_down(false);

    let booking = aki.get(&review).await.redirect();
    assert_eq!(aki.get(&format!("{booking}/calendar.ics")).await.redirect(), booking);
    aki.get("/bookings").await.says("¥3,300 to pay by");
    let pay = aki.form(&booking, "Pay ¥3,300 by card").await.send().await.redirect();
    assert_eq!(confirm.send().await.redirect(), pay);
    let hosted = aki.get(&pay).await.redirect();
    site.customer("ben").await.get(&pay).await.expect(404);
    assert_eq!(aki.get(&format!("{pay}/return")).await.flash().unwrap().0, "Info");
    let giving_up = aki.form(&format!("{booking}/cancel"), "Cancel 1 ticket").await;

    site.stripe().pay(&hosted).unwrap();
    let page = aki.page_after(&aki.get(&format!("{pay}/return")).await).await;
    for words in ["Your payment has arrived", "1 seat · ¥3,300 paid", "QR code", "/receipt"] {
        page.says(words);
    }
    assert_eq!(aki.get(&pay).await.redirect(), booking);
    site.deliver_to(&mailbox).await;
    let letters = mailbox.inbox.about("Booking confirmed").await;
    let paid: Vec<_> = letters.iter().filter(|letter| text(&letter["Text"]).contains("Paid: ¥3,300")).collect();
    assert_eq!((letters.len(), paid.len()), (5, 1));
    reads(paid[0], &["Standard: ¥3,000", "Fees: ¥300", "Ticket for", "less ¥500 for each ticket"]);

    // That form was drawn when cancelling cost nothing.
    let page = after(&aki, &giving_up).await;
    page.says("Nothing is cancelled yet");
    page.says("You get ¥2,800 back. ¥500 is kept");
    let page = after(&aki, &giving_up.again(&page, "Cancel 1 ticket")).await;
    page.says("¥2,800 is on its way back to you");
    page.says("-¥2,800");
    site.deliver_to(&mailbox).await;
    let letter = mailbox.inbox.wait_for("aki", "Booking cancelled").await;
    reads(&letter, &["Kept on cancelling: ¥500", "(Card, online): ¥2,800", "goes back to the card"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_voucher_a_reminder_an_expiry_and_a_called_off_date_are_mailed(db: PgPool) {
    let site = Site::paying(db).await;
    let (season, mailbox) = (season(&site).await, Mailbox::start().await);
    let (aki, ben) = (site.customer("aki").await, site.customer("ben").await);
    let by_konbini = season.order_by(&aki, &[0], "konbini").await;
    let by_card = season.order_by(&ben, &[1], "card").await;
    site.stripe().pay(text(&by_konbini["checkout_url"])).unwrap();
    site.sql("update booking set pay_by = now() + interval '10 minutes' where payment_method = 'card'").await;
    let _worker = site.worker(&mailbox);

    let voucher = mailbox.inbox.wait_for("aki", "Pay at a convenience store").await;
    reads(&voucher, &["Pay ¥3,300 at a convenience store by", site.stripe().url()]);
    assert!(!text(&voucher["Text"]).contains("Ticket for"));
    aki.get(&page_of(&by_konbini)).await.says("Show the payment slip");
    reads(&mailbox.inbox.wait_for("ben", "Payment due").await, &["Pay ¥3,300 by", &page_of(&by_card)]);

    site.pass_minutes(60).await;
    reads(&mailbox.inbox.wait_for("ben", "Order expired").await, &["was not paid in time"]);
    ben.get(&page_of(&by_card)).await.says("Choose seats again");

    site.stripe().pay_at_store(text(&by_konbini["checkout_url"])).unwrap();
    aki.until_booking_is(&by_konbini, "confirmed").await;
    let operator = crate::second_factor::enrolled(&season.operator).await;
    let refunds = format!("/api/v1{}/refunds", page_of(&by_konbini));
    operator.post(&refunds, json!({ "amount": 300, "reason": "A difficult customer" })).await.expect(201);
    let letter = mailbox.inbox.wait_for("aki", "Refund").await;
    reads(&letter, &["We are refunding ¥300", "bank account"]);
    assert!(!text(&letter["Text"]).contains("difficult"));
    lacks(&aki.get(&page_of(&by_konbini)).await, "difficult");

    let cancelling = operator.post(&season.path("cancellation"), json!({ "reason": "A typhoon" })).await;
    assert!(cancelling.status < 300, "{}", cancelling.text);
    reads(&mailbox.inbox.wait_for("aki", "Performance cancelled").await, &["is refunded", "store): ¥3,000"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_program_orders_types_and_gets_no_secret_until_it_has_paid(db: PgPool) {
    let site = Site::paying(db).await;
    let (season, aki) = (season(&site).await, site.customer("aki").await);
    add_code(&season, "SPRING", 1000).await;
    let new = |kind: &str, second: usize, code: &str| {
        let tickets = json!([{ "seat_id": season.seats[0] }, { "seat_id": season.seats[second], "type": kind }]);
        json!({ "performance_id": season.performance, "tickets": tickets, "payment_method": "card", "code": code })
    };
    for (field, bad) in [("type", new("Critic", 1, "")), ("tickets", new("Student", 0, "")), ("code", new("", 1, "X"))]
    {
        assert_eq!(aki.order(bad).await.problem(422, "invalid")["field"], field);
    }

    site.stripe().set_down(true);
    let booking = aki.order_under("one", new("Student", 1, "SPRING")).await.expect(201).json();
    site.stripe().set_down(false);
    assert_eq!((text(&booking["status"]), &booking["checkout_url"]), ("awaiting_payment", &Value::Null));
    assert_eq!(
        ["total", "fee", "discount", "paid", "due"].map(|name| booking[name].clone()),
        [4400, 400, 1000, 0, 4400]
    );
    assert_eq!(each(&booking["tickets"], "type"), ["standard", "Student"]);
    assert_eq!(each(&booking["tickets"], "secret"), [Value::Null, Value::Null]);

    let replay = aki.order_under("one", new("Student", 1, "SPRING")).await.expect(201).json();
    assert_eq!(
        text(&aki.pay_by(&booking, "card").await.expect(200).json()["checkout_url"]),
        text(&replay["checkout_url"])
    );
    aki.pay_by(&booking, "cheque").await.problem(422, "invalid");

    let confirmed = aki.pay_by(&booking, "door").await.expect(200).json();
    assert_eq!((text(&confirmed["status"]), &confirmed["checkout_url"]), ("confirmed", &Value::Null));
    assert!(confirmed["tickets"][1]["secret"].is_string());
    assert!(site.stripe().pay(text(&replay["checkout_url"])).is_err());
}
