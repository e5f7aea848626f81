//! A seller at the window without JavaScript, and the pages that follow a sale.

use serde_json::json;
use sqlx::PgPool;

use crate::{season::Season, site::Site, visitor::text};

#[sqlx::test(migrations = "../migrations")]
async fn a_seller_takes_cash_from_nobody_in_particular_and_prints(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, seller) = (site.staff("operator").await, site.staff("seller").await);
    let season = Season::priced(&operator).await;
    let map = seller.form(&season.admin("/sell"), "Sell these seats").await.add("seat[]", season.seats[1]);

    map.send().await.expect(422).says("nobody could claim it");
    let group = map.clone().set("name", "School").set("to_group", "yes").send().await.redirect();
    assert_eq!(group, season.admin(&format!("/group?seats={}&name=School", season.seats[1])));
    map.clone().set("take", "cash.5500").send().await.expect(409).says("Cash ¥9,000");
    let total = map.clone().set("take", "cash.").send().await.expect(200);
    assert_eq!(site.count("booking").await, 0);

    let cash = map.again(&total, "Cash ¥9,000").set("take", "cash.9000");
    let tickets = cash.send().await.redirect();
    assert_eq!(cash.send().await.redirect(), tickets);
    assert_eq!(site.count("payment where tender = 'cash' and amount = 9000").await, 1);
    seller.get(&tickets).await.expect(200).says("Next customer");
    seller.get(&format!("{tickets}&handed=10000")).await.expect(200).says("Give ¥1,000 in change.");
    seller.get(&format!("{tickets}&handed=5000")).await.expect(422).says("¥5,000 does not cover ¥9,000.");
    let roll = seller.get(&format!("{tickets}&paper=roll")).await.expect(200);
    assert_eq!(roll.cookie("zaseki_paper"), Some("zaseki_paper=roll"));
    roll.says("slip-stub");

    let page = tickets.split("/tickets").next().unwrap();
    let (theirs, operators) = (seller.get(page).await.expect(200).text, operator.get(page).await.expect(200).text);
    assert!(theirs.contains("Undo this payment") && !theirs.contains("/refund\"") && operators.contains("/refund\""));
    assert!(!seller.get("/admin/bookings?money=settled").await.expect(200).text.contains("bookings.csv"));
    operator.get("/admin/bookings?money=settled").await.says("/api/v1/bookings.csv?money=settled");
    seller.get("/admin/bookings?sold_from=soon").await.expect(422).says("Give a date");

    let file = format!("/api/v1/bookings.csv?performance_id={}", season.performance);
    seller.get(&file).await.problem(403, "forbidden");
    operator.get(&format!("{file}&monye=due")).await.problem(422, "invalid");
    let file = operator.get(&file).await.expect(200);
    assert_eq!(file.text.lines().count(), 2);
    file.says("id,reference,status,");
    file.says("JPY,9000,9000,0,seller,,");

    let booking = season.book(&site.customer("aki").await, &[2]).await;
    let payments = format!("/api/v1/bookings/{}/payments", text(&booking["id"]));
    for (staff, has_secret) in [(&site.staff("door").await, false), (&seller, true)] {
        let paid = staff.post(&payments, json!({ "method": "cash", "amount": 100 })).await.expect(201).json();
        assert_eq!(paid["tickets"][0]["secret"].is_string(), has_secret);
    }
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_booking_of_hundreds_is_shown_and_printed_in_parts_and_cancelled_whole(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let season = Season::open(&operator, 260).await.on(json!({ "prices": { "Standard": 1000 } })).await;
    let map = operator.form(&season.admin("/sell"), "Sell these seats").await.set("name", "A school");
    let page = season.seats.iter().fold(map, |form, seat| form.add("seat[]", seat)).send().await.redirect();

    for (after, ticks) in [(0, 100), (200, 60)] {
        let shown = operator.get(&format!("{page}?after={after}")).await.expect(200).text;
        assert_eq!(shown.matches(r#"name="ticket""#).count(), ticks);
        assert!(shown.matches("<tr>").count() < ticks + 10);
    }
    operator.get(&format!("{page}/tickets")).await.expect(200).says("Tickets 1–200 of 260");

    let cancel = operator.form(&format!("{page}/cancel?all=yes"), "Cancel 260 tickets").await;
    cancel.send().await.redirect();
    assert_eq!(site.count("ticket where cancelled_at is null").await, 0);
    operator.get(&season.admin("/tickets")).await.expect(200).says("No tickets to print");
}
