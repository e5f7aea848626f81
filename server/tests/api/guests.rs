//! Booking without an account, by page and by API.

use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    browser::{Browser, path_of},
    mailbox::{Mailbox, link},
    season::Season,
    site::{PASSWORD, PUBLIC_URL, Site},
    visitor::text,
};

fn by_guest(mut order: Value, email: &str) -> Value {
    order["guest"] = json!({ "name": "Cho", "email": email });
    order
}

async fn the_code(site: &Site) -> String {
    let latest = sqlx::query_scalar("select code from address_proof order by booking_id desc limit 1");
    latest.fetch_one(&site.db).await.unwrap()
}

#[sqlx::test(migrations = "../migrations")]
async fn a_program_books_for_a_guest_and_its_token_opens_that_booking_alone(db: PgPool) {
    let site = Site::start(db).await;
    let (season, aki) = (Season::priced(&site.staff("operator").await).await, site.customer("aki").await);
    let (order, closed) =
        (by_guest(season.order(&[1]), "aki@example.com"), season.on(json!({ "guests": false })).await);
    site.guest.post("/api/v1/bookings", season.order(&[1])).await.problem(401, "signed_out");
    site.guest.order(by_guest(closed.order(&[1]), "cho@example.com")).await.problem(401, "signed_out");
    assert_eq!(aki.order(order.clone()).await.problem(422, "invalid")["field"], "guest");
    assert_eq!(site.guest.order(by_guest(season.order(&[1]), "cho")).await.problem(422, "invalid")["field"], "email");
    assert_eq!(site.count("account where role = 'guest'").await, 0);

    let booking = site.guest.order_under("once", order.clone()).await.expect(201).json();
    assert_eq!([&booking["status"], &booking["needs_code"]], [&json!("awaiting_payment"), &json!(true)]);
    assert!(booking["tickets"][0]["secret"].is_null());
    assert_eq!(site.guest.order_under("once", order).await.expect(201).json()["id"], booking["id"]);
    assert_eq!(site.jobs("guest-code").await, 1);

    let (path, guest) = (
        format!("/api/v1/bookings/{}", text(&booking["id"])),
        site.guest.with("booking-token", text(&booking["booking_token"])),
    );
    let others = season.book(&aki, &[2]).await;
    guest.get(&format!("/api/v1/bookings/{}", text(&others["id"]))).await.problem(404, "not_found");
    guest.get("/api/v1/bookings").await.problem(401, "signed_out");
    site.guest.with("booking-token", "WRONG").get(&path).await.problem(401, "signed_out");
    aki.get(&path).await.problem(404, "not_found");

    guest.post(&format!("{path}/code"), json!({})).await.expect(200);
    let confirm = async |code: &str| guest.post(&format!("{path}/confirmation"), json!({ "code": code })).await;
    assert_eq!(confirm("12").await.problem(422, "invalid")["field"], "code");
    assert!(confirm(&the_code(&site).await).await.expect(200).json()["tickets"][0]["secret"].is_string());
    assert_eq!(guest.delete(&path).await.expect(200).json()["status"], "cancelled");
    site.assert_sound();
}

#[sqlx::test(migrations = "../migrations")]
async fn a_guest_books_without_javascript_and_cancels_from_another_browser(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let season = Season::priced(&site.staff("operator").await).await;
    let mut laptop = Browser::of(&site.guest);
    let mut book = async |position: usize, email: &str| {
        let map = laptop.open(&format!("/performances/{}", season.performance)).await;
        let seat = format!("seat[]={}", season.seats[position]);
        let review = laptop.send(&map.fill("/api/actions/hold", &seat).unwrap()).await;
        let mistyped = review.fill("/api/actions/confirm", "answers[name]=Cho&answers[email]=cho@example").unwrap();
        let review = laptop.send(&mistyped).await;
        assert_eq!(review.answer.input("answers[name]"), "Cho");
        review.answer.says("end of this address");
        let asked =
            laptop.send(&review.fill("/api/actions/confirm", &format!("answers[email]={email}")).unwrap()).await;
        let code = format!("code={}", the_code(&site).await);
        let tickets = laptop.send(&asked.fill(path_of(&asked.address), &code).unwrap()).await;
        tickets.answer.says("Your seats are booked");
        tickets.address
    };
    let (own, friends) = (book(2, "cho@example.com").await, book(3, "dai@example.com").await);
    assert!(laptop.open("/account").await.address.starts_with("/auth/sign-in"));

    site.deliver_to(&mailbox).await;
    let mut phone = Browser::of(&site.guest);
    phone
        .open(&link(&mailbox.inbox.wait_for("dai", "Booking confirmed").await, PUBLIC_URL))
        .await
        .answer
        .says("QR code");
    assert!(phone.open(&own).await.address.starts_with("/auth/sign-in"));
    let list = phone.open("/bookings").await.answer.text;
    assert!(list.contains(&friends) && !list.contains(&own));
    let cancel = phone.open(&format!("{friends}/cancel")).await;
    phone.send(&cancel.fill("/api/actions/cancel", "").unwrap()).await.answer.says("This booking is cancelled");
    site.assert_sound();
}

#[sqlx::test(migrations = "../migrations")]
async fn a_guest_who_signs_in_is_back_at_the_same_seats(db: PgPool) {
    let site = Site::start(db).await;
    let (season, aki) = (Season::priced(&site.staff("operator").await).await, site.customer("aki").await);
    let mut browser = Browser::of(&site.guest);
    let map = browser.open(&format!("/performances/{}", season.performance)).await;
    let review = browser.send(&map.fill("/api/actions/hold", &format!("seat[]={}", season.seats[2])).unwrap()).await;

    let sign_in = browser.open(&format!("/auth/sign-in?next={}", path_of(&review.address))).await;
    let credentials = format!("email=aki@example.com&password={PASSWORD}");
    let review = browser.send(&sign_in.fill("/auth/sign-in", &credentials).unwrap()).await;
    browser.send(&review.fill("/api/actions/confirm", "").unwrap()).await.answer.says("Your seats are booked");

    assert_eq!(aki.get("/api/v1/bookings").await.json()["items"][0]["tickets"][0]["seat_id"], season.seats[2]);
    site.assert_sound();
}
