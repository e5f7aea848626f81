//! A school's booking and a press night's guests, through their pages and the API.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    browser::{Browser, Page, path_of},
    mailbox::{Mailbox, link},
    season::{Season, evening},
    site::{PUBLIC_URL, Site},
};

/// Sends the form that posts to the page's own path.
async fn send(browser: &mut Browser, page: &Page, typed: &str) -> Page {
    browser.send(&page.fill(path_of(&page.address), typed).unwrap()).await
}

#[sqlx::test(migrations = "../migrations")]
async fn a_seller_takes_a_school_from_a_provisional_booking_to_its_invoice(db: PgPool) {
    let site = Site::start(db).await;
    let (admin, seller) = (site.staff("admin").await, site.staff("seller").await);
    let (season, mut browser) = (Season::open(&admin, 200).await, Browser::of(&seller));

    let form = browser.open(&season.admin("/group")).await;
    let typed = "name=%3Cb%3EAoba&person=Ms+Sato&price=2,000&free_places=2";
    let refused = send(&mut browser, &form, typed).await;
    assert!(refused.said("bad")[0].contains("in one way"), "{refused}");
    let review = send(&mut browser, &refused, "count=６０").await;
    for words in ["Stalls 1 · 1–60", "Tickets at ¥2,000 × 58", "¥116,000", "&lt;b&gt;Aoba"] {
        review.answer.says(words);
    }
    assert_eq!(site.count("booking").await, 0);
    let group = send(&mut browser, &review, "").await;
    group.answer.says("Contact: Ms Sato");
    let booking = group.address.strip_suffix("/group").unwrap().to_owned();

    let page = browser.open(&format!("{booking}/quote")).await;
    let quote = send(&mut browser, &page, "").await;
    for words in ["To &lt;b&gt;Aoba", "Valid until", "¥116,000", "¥10,545"] {
        quote.answer.says(words);
    }
    let confirmed = browser.send(&group.fill(&format!("{booking}/group/confirm"), "").unwrap()).await;
    assert_eq!(confirmed.said("good"), ["The booking is confirmed."]);
    for (count, total) in [(63, "¥122,000"), (55, "¥106,000")] {
        let page = browser.open(&format!("{booking}/group/count?count={count}")).await;
        page.answer.says(total);
        assert_eq!(send(&mut browser, &page, "").await.said("good"), [format!("The group now has {count} seats.")]);
    }
    browser.open(&quote.address).await.answer.says("has changed since this was issued");

    let mut details = json!({ "name": "Studio", "address": "Tokyo", "phone": "03-0000-0000", "email": "box@example.com",
                              "responsible": "Ann", "invoice_number": "T7000012050002", "bank_account": "Sakura Bank 123" });
    admin.put("/api/v1/seller", details.clone()).await.expect(200);
    details.as_object_mut().unwrap().remove("bank_account");
    assert_eq!(admin.put("/api/v1/seller", details).await.expect(200).json()["bank_account"], "Sakura Bank 123");
    assert!(!site.guest.get("/pages/seller").await.expect(200).text.contains("Sakura"));
    let page = browser.open(&format!("{booking}/invoice")).await;
    let invoice = send(&mut browser, &page, "").await;
    for words in ["Qualified invoice", "T7000012050002", "Sakura Bank 123", "Pay by", "Tickets at ¥2,000 × 53"] {
        invoice.answer.says(words);
    }

    let (path, program) = (season.path("groups"), seller.with("idempotency-key", "the-rest"));
    let rest = json!({ "name": "Firm", "all_free": true, "price": 1000, "provisional_until": evening(7) });
    program.post(&path, json!({ "name": "Firm", "all_free": true, "count": 3 })).await.problem(422, "invalid");
    let made = program.post(&path, rest.clone()).await.expect(201).json();
    assert_eq!((&made["status"], &made["total"]), (&json!("awaiting_payment"), &json!(145_000)));
    let again = program.post(&path, rest.clone()).await.expect(201);
    assert_eq!((again.header("idempotent-replayed"), &again.json()["id"]), ("true", &made["id"]));
    seller.post(&path, rest).await.problem(409, "sold_out");
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_guest_is_pasted_invited_and_seated_after_replying_without_signing_in(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let season = Season::priced(&site.staff("operator").await).await;
    let block = season.operator.form(&season.admin("/blocks"), "Name of the block").await;
    block.add("seat[]", season.seats[2]).add("seat[]", season.seats[3]).set("name", "press").send().await.redirect();
    let (mut staff, mut guest) = (Browser::of(&season.operator), Browser::of(&site.guest));

    let list = staff.open(&season.admin("/guests")).await;
    let refused = send(&mut staff, &list, "guests=Ann,ann@example").await;
    assert!(refused.said("bad")[0].contains("Line 1 "), "{refused}");
    send(&mut staff, &refused, "guests=%3Cb%3EAnn,ann@example.com,2").await.answer.says("&lt;b&gt;Ann");

    let page = staff.open(&season.admin("/guests/invite")).await;
    let preview = send(&mut staff, &page, "words=Do+come.").await;
    preview.answer.says("up to 2 seats");
    let edited = send(&mut staff, &preview, "words=Please+come.&send=yes").await;
    assert_eq!((edited.said("bad").len(), site.count("job where key like 'guest-%'").await), (1, 0));
    assert_eq!(send(&mut staff, &edited, "send=yes").await.said("good").len(), 1);
    site.deliver_to(&mailbox).await;
    let mail = mailbox.inbox.wait_for("ann", "Invitation").await;
    assert!(mail["Text"].as_str().unwrap().contains("Please come."));

    let before = site.contents().await;
    let invitation = guest.open(&link(&mail, PUBLIC_URL)).await;
    assert_eq!(site.contents().await, before);
    send(&mut guest, &invitation, "no=yes").await.answer.says("that you cannot come");
    let invitation = guest.open(&invitation.address).await;
    send(&mut guest, &invitation, "seats=2").await.answer.says("You have accepted, for 2 seats");

    let list = staff.open(&season.admin("/guests")).await;
    let seated = staff.send(&list.fill(&season.admin("/guests/seat"), "block=press").unwrap()).await;
    assert_eq!(seated.said("good"), ["Seated 1 guest."]);
    assert_eq!(season.seats("status").await, ["free", "free", "booked", "booked"]);
    assert!(send(&mut guest, &invitation, "no=yes").await.said("bad")[0].contains("seated already"));
    site.guest.get("/tickets/invitation?token=guess").await.expect(404);

    let mut guesses = 0;
    while site.guest.get("/tickets/invitation?token=guess").await.status != 429 {
        guesses += 1;
        assert!(guesses < 200);
    }
    assert_eq!(site.check().0, 0);
}
