//! Postponing and transferring, by the API and through the pages of staff and customers.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    mailbox::{Mailbox, link},
    season::{Season, evening},
    site::{PUBLIC_URL, Site},
    visitor::text,
};

#[sqlx::test(migrations = "../migrations")]
async fn a_program_postpones_a_date_and_transfers_its_house(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, aki) = (site.staff("operator").await, site.customer("aki").await);
    let season = Season::open(&operator, 4).await;
    let later = season.on(json!({})).await;
    let booking = format!("/api/v1/bookings/{}", text(&season.book(&aki, &[0, 1]).await["id"]));
    let (postponement, transfer) = (season.path("postponement"), season.path("transfer"));

    operator.post(&postponement, json!({ "reason": "" })).await.problem(422, "invalid");
    operator.post(&postponement, json!({ "reason": "Flu", "starts_at": evening(31) })).await.problem(409, "hall_busy");
    let postponed = operator.post(&postponement, json!({ "reason": "Flu" })).await.expect(200).json();
    assert_eq!(postponed["status"], "postponed");
    site.guest.get(&format!("/shows/{}", season.show)).await.expect(200).says("Postponed");
    aki.get("/bookings").await.expect(200).says("Postponed (was");
    operator.get(&transfer).await.problem(404, "not_found");

    let unknown = operator.post(&transfer, json!({ "to": "nowhere", "reason": "Flu" })).await;
    assert_eq!(unknown.problem(422, "invalid")["field"], "to");
    for _ in 0..2 {
        let done =
            operator.post(&transfer, json!({ "to": later.performance, "reason": "Flu" })).await.expect(200).json();
        assert_eq!([&done["status"], &done["moved"], &done["unseated"]], [&json!("done"), &json!(1), &json!(0)]);
        assert_eq!(operator.get(&transfer).await.expect(200).json(), done);
    }
    assert_eq!(aki.get(&booking).await.expect(200).json()["performance_id"], later.performance);
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn staff_see_the_mail_first_and_each_customer_keeps_or_takes_a_refund(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let (operator, aki, emi) = (site.staff("operator").await, site.customer("aki").await, site.customer("emi").await);
    let season = Season::open(&operator, 4).await;
    let later = season.on(json!({})).await;
    let (own, unseated) = (season.book(&aki, &[0]).await, season.book(&emi, &[1]).await);
    let by_phone = season.book(&emi, &[2]).await;
    let to_the_desk = "update booking set customer_id = null, email = 'ben@example.com' where id = $1::uuid";
    sqlx::query(to_the_desk).bind(text(&by_phone["id"])).execute(&site.db).await.unwrap();
    later.book(&aki, &[1]).await;

    let form = operator.form(&season.admin("/postpone"), "Preview the mail").await.set("reason", "Flu");
    form.send().await.expect(422).says("Give the new start");
    let form = form.set("unannounced", "yes");
    let preview = form.send().await.expect(200);
    preview.says("This concerns 3 bookings and mails 3 people.");
    preview.says("The new date is to be announced, and we will write");
    let form = form.again(&preview, "Postpone and send the mail").set("do", "confirm");
    form.clone().set("reason", "Snow").send().await.says("Nothing has been done yet");
    assert_eq!(site.count("rescheduling").await, 0);
    assert_eq!(form.send().await.flash().unwrap().0, "Good");

    let form = operator.form(&season.admin("/transfer"), "Preview the mail").await;
    let form = form.set("to", &later.performance).set("reason", "Flu");
    let preview = form.send().await.expect(200);
    preview.says("Cannot have the same seats as things stand: 1 booking.");
    let progress = form.again(&preview, "Transfer and send the mail").set("do", "confirm").send().await.redirect();
    operator.get(&progress).await.expect(200).says(text(&unseated["reference"]));

    let page = format!("/bookings/{}", text(&own["id"]));
    assert_eq!(aki.form(&page, "Keep my booking").await.send().await.flash().unwrap().0, "Good");
    aki.get(&page).await.says("You have chosen to keep this booking.");

    site.deliver_to(&mailbox).await;
    let tickets = link(&mailbox.inbox.wait_for("ben", "Moved to another date").await, PUBLIC_URL);
    mailbox.inbox.wait_for("emi", "Postponed").await;
    assert_eq!(mailbox.inbox.about("Postponed").await.len(), 1, "the letters that were overtaken are not sent");
    site.guest.get(&tickets).await.expect(200).says("you can cancel at no cost");
    let refund = site.guest.form(&tickets.replace("/tickets", "/tickets/full-refund"), "Cancel at no cost").await;
    assert_eq!(refund.send().await.redirect(), tickets);
    assert_eq!(site.guest.get(&tickets.replace("/tickets", "/tickets/full-refund")).await.flash().unwrap().0, "Info");
    site.guest.get("/tickets/full-refund?token=wrong").await.expect(404);

    let at_the_desk = format!("/admin/bookings/{}", text(&unseated["id"]));
    operator.get(&format!("{at_the_desk}/move?all=yes")).await.expect(200);
    operator.form(&format!("{at_the_desk}/full-refund"), "Cancel at no cost").await.send().await.redirect();
    assert_eq!(operator.get(&format!("{at_the_desk}/full-refund")).await.flash().unwrap().0, "Info");
    operator.get(&progress).await.says("no booking is left on this date");
    assert_eq!(site.count("booking where status = 'cancelled'").await, 2);
    assert_eq!(site.check().0, 0);
}
