//! Money at the desk and the door, through their pages and the API.

use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    form::Form,
    season::Season,
    second_factor::enrolled,
    site::Site,
    visitor::{Answer, Visitor, text},
};

fn api(booking: &Value, end: &str) -> String {
    format!("/api/v1/bookings/{}/{end}", text(&booking["id"]))
}

fn desk(booking: &Value) -> String {
    format!("/admin/bookings/{}", text(&booking["id"]))
}

async fn cancel_form(operator: &Visitor, booking: &Value) -> Form {
    let page = format!("{}/cancel?ticket={}", desk(booking), text(&booking["tickets"][0]["id"]));
    operator.form(&page, "Cancel 1 ticket").await
}

/// The words of the good news that `answer` brings.
#[track_caller]
fn good(answer: &Answer) -> String {
    let (tone, words) = answer.flash().unwrap_or_else(|| panic!("{} and no message", answer.status));
    assert_eq!(tone, "Good", "{words}");
    words
}

async fn with_students(operator: &Visitor) -> Season {
    let student =
        json!({ "name": "Student", "prices": { "Standard": 2000 }, "desk_only": true, "door_note": "see card" });
    let terms = json!({ "prices": { "Standard": 6000 }, "ticket_types": [student], "cancel_fee": 500 });
    Season::open(operator, 6).await.on(terms).await
}

#[sqlx::test(migrations = "../migrations")]
async fn the_api_records_payments_and_refunds_once_and_refuses_bad_ones(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, aki) = (site.staff("operator").await, site.customer("aki").await);
    let season = with_students(&operator).await;
    let booking = season.book(&aki, &[0]).await;
    let (payments, refunds) = (api(&booking, "payments"), api(&booking, "refunds"));
    let sums = |answer: &Answer| json!([answer.json()["total"], answer.json()["paid"], answer.json()["due"]]);

    for replayed in ["", "true"] {
        let part = json!({ "method": "cash", "amount": 4000 });
        let paid = operator.with("idempotency-key", "pay").post(&payments, part).await.expect(201);
        assert_eq!((sums(&paid), paid.header("idempotent-replayed")), (json!([6000, 4000, 2000]), replayed));
    }
    for (path, body, status, code) in [
        (&payments, json!({ "method": "cash", "amount": 2001 }), 409, "overpaid"),
        (&payments, json!({ "method": "cash", "amount": i64::MAX }), 409, "overpaid"),
        (&payments, json!({ "method": "cash", "amount": -1 }), 422, "invalid"),
        (&payments, json!({ "method": "cash", "amount": 1.5 }), 422, "invalid"),
        (&payments, json!({ "method": "card", "amount": 1 }), 422, "invalid"),
        (&payments, json!({ "method": "cash", "amount": 1, "tip": 1 }), 422, "invalid"),
        (&refunds, json!({ "amount": 4001 }), 409, "over_refund"),
        (&refunds, json!({ "amount": i64::MIN }), 422, "invalid"),
        (&refunds, json!({ "amount": 1, "method": "card" }), 422, "invalid"),
        (&refunds, json!({ "amount": 1, "reason": "x".repeat(201) }), 422, "invalid"),
    ] {
        operator.post(path, body).await.problem(status, code);
    }
    aki.post(&payments, json!({ "method": "cash", "amount": 2000 })).await.problem(403, "forbidden");
    assert_eq!(site.count("ledger").await, 2);

    for replayed in ["", "true"] {
        let part = json!({ "amount": 1000, "reason": "A pillar", "method": "transfer" });
        let refunded = operator.with("idempotency-key", "refund").post(&refunds, part).await.expect(201);
        assert_eq!((sums(&refunded), refunded.header("idempotent-replayed")), (json!([5000, 3000, 2000]), replayed));
    }
    let scan =
        json!({ "performance_id": season.performance, "secret": booking["tickets"][0]["secret"], "any_day": true });
    let admitted = operator.post("/api/v1/check-ins", scan).await.expect(201).json();
    assert_eq!(json!([admitted["type"], admitted["note"], admitted["due"]]), json!(["standard", null, 2000]));
}

#[sqlx::test(migrations = "../migrations")]
async fn the_desk_sells_at_the_total_read_out_takes_the_money_and_gives_it_back(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let season = with_students(&operator).await;
    operator.post("/api/v1/discount-codes", json!({ "code": "SPRING", "amount": 1000 })).await.expect(201);

    let map = operator.form(&season.admin("/sell"), "Choose ticket types").await;
    let map = map.add("seat[]", season.seats[0]).add("seat[]", season.seats[1]).set("name", "Cho");
    let mistyped = map.clone().set("code", "SPRUNG").send().await.expect(422);
    let review = map.again(&mistyped, "Update the total").set("code", "spring").send().await.expect(200);
    let student = map.again(&review, "Sell for ¥11,000").set(&format!("type-{}", season.seats[1]), "Student");
    let cheaper = student.send().await.expect(409);
    assert_eq!(site.count("booking").await, 0);
    let page = map.again(&cheaper, "Sell for ¥7,000").send().await.redirect();

    let till = operator.form(&page, "Take cash").await.set("method", "cash");
    for (name, value, status) in [("amount", "7,001", 409), ("amount", "-1", 422), ("handed", "6999", 422)] {
        assert_eq!(till.clone().set(name, value).send().await.expect(status).input(name), value);
    }
    assert_eq!(site.count("payment").await, 0);
    let part = till.clone().set("amount", "３０００").set("handed", "5,000").send().await;
    assert_eq!(good(&part), "Recorded ¥3,000 (Cash). Give ¥2,000 in change. ¥4,000 is still due.");
    assert!(good(&operator.form(&page, "Undo this payment").await.send().await).contains("now paid ¥0"));
    good(&operator.form(&page, "Take cash").await.set("method", "terminal").send().await);

    let refund = operator.form(&format!("{page}/refund"), "Review the refund").await;
    refund.clone().set("amount", "7001").send().await.expect(409);
    let review = refund.clone().set("amount", "500").set("reason", "A pillar").send().await.expect(200);
    review.says("You refund ¥500 on the card terminal.");
    assert_eq!(site.count("refund").await, 0);
    good(&refund.again(&review, "Refund ¥500").send().await);
    operator.get(&page).await.says("A pillar");

    let booking = season.book(&site.customer("aki").await, &[2]).await;
    let stale = cancel_form(&operator, &booking).await;
    let unpaid = operator.form(&season.admin("/unpaid"), "Mark all 1 as paid: ¥6,000").await;
    unpaid.send().await.expect(422);
    assert_eq!(good(&unpaid.set("method", "cash").set("all", "yes").send().await), "Marked 1 booking as paid: ¥6,000.");
    let shown = stale.send().await.expect(412);
    shown.says("Refund in full. You hand back ¥6,000 in cash.");
    let cancelled = stale.again(&shown, "You hand back ¥5,500 in cash.").set("by_terms", "yes").send().await;
    assert!(good(&cancelled).ends_with("Pay back ¥5,500 by hand, and record how."));
    operator.get("/admin/bookings").await.says("¥5,500 to pay back");
    good(&operator.form(&desk(&booking), "Paid back in cash").await.set("method", "cash").send().await);
    assert_eq!(site.count("concern where resolved_at is null").await, 0);
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn two_doors_that_tap_at_once_record_one_payment(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, usher) = (site.staff("operator").await, site.staff("door").await);
    let season = with_students(&operator).await;
    let booking = season.book(&site.customer("aki").await, &[0]).await;
    let party = format!("/door/{}?booking={}", season.performance, text(&booking["id"]));
    let (cash, card) = (usher.form(&party, "Cash ¥6,000").await, operator.form(&party, "Card terminal ¥6,000").await);

    let short = usher.form(&party, "Cash handed over").await.set("method", "cash").set("handed", "5000");
    usher.page_after(&short.send().await).await.says("¥5,000 does not cover ¥6,000");
    let (first, second) = tokio::join!(cash.send(), card.send());

    assert_eq!(site.count("payment").await, 1);
    let mut doors = [(usher.page_after(&first).await, &usher), (operator.page_after(&second).await, &operator)];
    doors.sort_by_key(|(page, _)| page.text.contains("Not recorded"));
    let [(paid, winner), (refused, _)] = doors;
    paid.says("1 not checked in yet");
    refused.says("What is due has changed to ¥0");
    assert!(!refused.text.contains("Undo payment"));
    winner.page_after(&winner.form(&party, "Undo payment").await.send().await).await.says("Payment undone");

    let note = usher.form(&party, "Cash handed over").await.set("method", "cash").set("handed", "10,000");
    usher.page_after(&note.send().await).await.says("Change ¥4,000");
    usher.get(&format!("/door/{}/list", season.performance)).await.says("<td>Paid<");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_desk_closes_a_payment_page_first_and_says_if_it_had_just_been_paid(db: PgPool) {
    let site = Site::paying(db).await;
    let (operator, aki) = (site.staff("operator").await, site.customer("aki").await);
    let season = Season::selling_online(&operator, 4).await;
    site.stripe().set_webhooks(stripe_stand_in::Webhooks::Hold);
    let cash = json!({ "method": "cash", "amount": 3000 });

    let open = season.order_by(&aki, &[0], "card").await;
    let session = site.session_of(&open).await;
    let scan = json!({ "performance_id": season.performance, "secret": secret(&site).await, "any_day": true });
    operator.post("/api/v1/check-ins", scan).await.problem(409, "not_paid");
    operator.post(&api(&open, "payments"), json!({ "method": "cash", "amount": 3001 })).await.problem(409, "overpaid");
    assert_eq!(site.stripe().totals(&session).payable, 1);
    assert_eq!(operator.post(&api(&open, "payments"), cash.clone()).await.expect(201).json()["status"], "confirmed");
    assert_eq!(site.stripe().totals(&session).payable, 0);

    let quick = season.order_by(&aki, &[1], "card").await;
    site.stripe().pay(&site.session_of(&quick).await).unwrap();
    let refusal = operator.post(&api(&quick, "payments"), cash).await.problem(409, "overpaid");
    assert!(text(&refusal["detail"]).contains("just paid online"));

    let leaving = season.order_by(&aki, &[2], "card").await;
    let cancel = cancel_form(&operator, &leaving).await;
    site.stripe().pay(&site.session_of(&leaving).await).unwrap();
    let just_paid = cancel.send().await.expect(412);
    just_paid.says("The buyer has just paid");
    let unguarded = cancel.again(&just_paid, "¥3,000 goes back to the card by itself.").send().await;
    assert!(unguarded.redirect().starts_with("/account/second-factor"));
    assert_eq!(site.count("refund").await, 0);

    let operator = enrolled(&operator).await;
    assert!(good(&cancel_form(&operator, &leaving).await.send().await).contains("¥3,000 is on its way back"));
    assert_eq!(site.count("refund where tender = 'card' and amount = 3000").await, 1);
}

/// Of the only ticket. A buyer is not shown it before paying.
async fn secret(site: &Site) -> String {
    sqlx::query_scalar("select secret from ticket").fetch_one(&site.db).await.unwrap()
}
