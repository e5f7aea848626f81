//! Messages to ticket holders with their lists to ring, and a whole run's links.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    browser::{Browser, path_of},
    mailbox::Mailbox,
    markup,
    season::Season,
    site::{PASSWORD, Site},
    visitor::{Answer, text},
};

/// The first link on a page that has `part` in its address.
#[track_caller]
fn link(page: &Answer, part: &str) -> String {
    markup::tags(&page.text).filter_map(|tag| tag.get("href")).find(|href| href.contains(part)).expect(part)
}

#[sqlx::test(migrations = "../migrations")]
async fn a_message_is_previewed_sent_once_and_then_rung_by_a_seller(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let (operator, seller, aki) =
        (site.staff("operator").await, site.staff("seller").await, site.customer("aki").await);
    let first = Season::open(&operator, 4).await;
    let second = first.on(json!({})).await;
    first.book(&aki, &[0]).await;
    second.book(&aki, &[0]).await;
    first.sell(1, &[("phone", "090-1234-5678")]).await;

    let form = operator.form(&format!("/admin/messages/new?show={}", first.show), "Preview the mail").await;
    let form = form.fill("Subject", "Snow <b>\r\nBcc: x@example.com").fill("Text", "Come early.\n</p><b>Really");
    let preview = form.send().await.expect(200);
    preview.says("These dates have 3 bookings. This mails 1 person, once each.");
    assert!(!preview.text.contains("<b>Really"));
    let form = form.again(&preview, "Send the message").set("do", "send");
    form.clone().set("text", "Stay away.").send().await.says("Nothing was sent");
    assert_eq!(site.count("announcement").await, 0);
    let list = form.send().await.redirect();
    assert_eq!(form.send().await.redirect(), list);

    site.deliver_to(&mailbox).await;
    let [mail] = mailbox.inbox.about("Snow").await.try_into().unwrap();
    assert_eq!(mail["Subject"], "Snow <b> Bcc: x@example.com");
    assert!(text(&mail["Text"]).contains("</p><b>Really") && !text(&mail["HTML"]).contains("<b>Really"), "{mail}");

    seller.get("/admin/messages/new").await.expect(403);
    seller.get("/admin/messages").await.says("1 of 1 left");
    seller.get(&list).await.says("tel:09012345678");
    let ticked = seller.form(&list, "Mark as told").await.send().await;
    seller.page_after(&ticked).await.says("Told by seller");
    operator.form(&list, "Undo").await.send().await.redirect();
    seller.get(&list).await.says("1 of 1 left");

    let body = json!({ "performance_ids": [first.performance], "subject": "Thaw", "text": "As usual." });
    let program = operator.with("idempotency-key", "thaw");
    let sent = program.post("/api/v1/messages", body.clone()).await.expect(201).json();
    assert_eq!(sent, json!({ "id": sent["id"], "bookings": 2, "mailed": 1, "without_address": 1 }));
    let again = program.post("/api/v1/messages", body).await.expect(201);
    assert_eq!((again.header("idempotent-replayed"), again.json()), ("true", sent));
    let blank = json!({ "performance_ids": [first.performance], "subject": "Thaw", "text": " " });
    assert_eq!(operator.post("/api/v1/messages", blank).await.problem(422, "invalid")["field"], "text");

    let cancelled = operator.form(&first.admin("/cancel"), "Cancel the performance").await.send().await;
    operator.page_after(&cancelled).await.says("The performance is cancelled, and so is their booking.");

    let log = format!("/admin/audit?person={}&from=2020-01-01", site.account_id("operator").await);
    operator.get(&log).await.says("Wrote to ticket holders");
    operator.get(&format!("{log}&to=2020-01-02")).await.says("Nothing found");
    operator.get(&format!("{log}&to=2019-01-01")).await.says("The end is before the beginning.");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_runs_link_is_credited_through_signing_in_for_whichever_date(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, _) = (site.staff("operator").await, site.customer("aki").await);
    let first = Season::priced(&operator).await;
    let second = first.on(json!({ "prices": { "S": 8000, "A": 4000 }, "guests": false })).await;
    let links = format!("/admin/shows/{}/links", first.show);
    operator.form(&links, "Add the link").await.set("name", "flyer").set("alias", "run").send().await.redirect();

    let target: url::Url = site.guest.get("/run").await.header("location").parse().unwrap();
    let mut browser = Browser::of(&site.guest);
    let show = browser.open(&target[url::Position::BeforePath..]).await;
    let map = browser.open(&link(&show.answer, &second.performance)).await;
    let seat = format!("seat[]={}", second.seats[2]);
    let sign_in = browser.send(&map.fill("/api/actions/hold", &seat).unwrap()).await;
    let credentials = format!("email=aki@example.com&password={PASSWORD}");
    let mut page = browser.send(&sign_in.fill("/auth/sign-in", &credentials).unwrap()).await;
    if path_of(&page.address).starts_with("/performances/") {
        page = browser.send(&page.fill("/api/actions/hold", &seat).unwrap()).await;
    }
    browser.send(&page.fill("/api/actions/confirm", "").unwrap()).await;

    let results = operator.get(&links).await.expect(200);
    let (run, by_date) = results.text.split_once("By date").unwrap();
    assert!(run.contains("¥4,000"), "{run}");
    assert!(by_date.contains(&second.performance) && !by_date.contains(&first.performance), "{by_date}");
    let poster = operator.get(&link(&results, "/posters/")).await.expect(200);
    poster.says("from ¥4,000");
    assert_eq!(poster.text.split_once("playbill-days").unwrap().1.matches("19:00").count(), 2);
}
