//! The seller's details and pages, and the pages of receipts.

use serde_json::json;
use sqlx::PgPool;
use stripe_stand_in::RefundStatus;

use crate::{
    browser::Browser,
    season::Season,
    second_factor::enrolled,
    site::Site,
    visitor::{Answer, text},
};

const MARKUP: &str = "<img src=x>";
const PAGES: [&str; 3] = ["/pages/seller", "/pages/terms", "/pages/privacy"];

#[track_caller]
fn shows_markup_as_text(page: &Answer) {
    page.says("&lt;img src=x&gt;");
    assert!(!page.text.contains(MARKUP));
}

#[sqlx::test(migrations = "../migrations")]
async fn the_pages_come_with_the_seller_and_show_what_an_admin_writes(db: PgPool) {
    let site = Site::start(db).await;
    let (admin, guest) = (site.staff("admin").await, &site.guest);
    for path in PAGES {
        guest.get(path).await.expect(404);
    }
    admin.get("/api/v1/seller").await.expect(404);

    let details = json!({ "name": MARKUP, "address": "1 High Street, Leeds", "phone": "+44 113 496 0000",
                          "email": "box@example.com", "responsible": "Ann Lee" });
    for (field, value) in [("name", " "), ("email", "box"), ("invoice_number", "T123"), ("fax", "1")] {
        let mut faulty = details.clone();
        faulty[field] = value.into();
        assert_eq!(admin.put("/api/v1/seller", faulty).await.expect(422).json()["field"], field);
    }
    let saved = admin.put("/api/v1/seller", details).await.expect(200).json();
    assert_eq!(admin.get("/api/v1/seller").await.json(), saved);
    guest.get("/").await.says("/pages/privacy");
    for path in PAGES {
        let page = guest.get(path).await.expect(200);
        shows_markup_as_text(&page);
        assert!(!page.text.contains("By card") && !page.text.contains("Stripe") && !page.text.contains("registration"));
    }
    guest.get("/pages/terms").await.says("has not published terms");

    let form = admin.form("/admin/seller", "Person responsible").await;
    form.clone().set("invoice_number", "ｔ7000-0120-50002").send().await.expect(303);
    form.set("invoice_number", "T1111111111111").send().await.expect(412);
    guest.get("/pages/seller").await.says("T7000012050002");

    let form = admin.form("/admin/pages/terms", "Plain text").await;
    let longest = "規".repeat(10_000);
    form.clone().set("text", format!("{longest}約")).send().await.expect(422).says("10,000");
    form.clone().set("text-ja", "規約").send().await.expect(422);
    form.clone().set("text", format!("First.\r\n\r\n{MARKUP}")).set("text-ja", &longest).send().await.expect(303);
    form.set("text", "Mine.").send().await.expect(412).says("Mine.");
    let terms = guest.get("/pages/terms").await;
    shows_markup_as_text(&terms);
    assert!(terms.text.contains(">First.<") && !terms.text.contains("has not published"));
    guest.with("accept-language", "ja").get("/pages/terms").await.says(&longest);
    admin.get("/admin/pages/other").await.expect(404);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_buyer_gets_a_qualified_invoice_and_a_statement_of_each_refund_that_stands(db: PgPool) {
    let site = Site::paying(db).await;
    let operator = enrolled(&site.staff("operator").await).await;
    let (season, aki) = (Season::selling_online(&operator, 3).await, site.customer("aki").await);
    site.guest.get("/pages/seller").await.says("By card: within 30 minutes");
    let unpaid = season.order_by(&aki, &[2], "door").await;
    aki.get(&format!("/bookings/{}/receipt", text(&unpaid["id"]))).await.says("Nothing has been paid");

    let booking = site.paid_by_card(&season, &aki, &[0, 1]).await;
    let (path, mut browser) = (format!("/bookings/{}/receipt", text(&booking["id"])), Browser::of(&aki));
    site.customer("ben").await.get(&path).await.expect(404);
    let tabs = [browser.open(&path).await, browser.open(&path).await];
    let [first, second] = tabs.map(|tab| tab.fill(&path, "name=%3Cimg+src%3Dx%3E").unwrap());
    let receipt = browser.send(&first).await;
    for words in ["Qualified invoice", "T7000012050002", "Studio Theatre", "Card, online", "¥6,000", "¥545"] {
        receipt.answer.says(words);
    }
    receipt.answer.says("To &lt;img src=x&gt;");
    let again = browser.send(&second).await;
    assert_eq!((receipt.said("good").len(), again.said("info").len(), site.count("receipt").await), (1, 1, 1));
    assert!(!again.answer.text.contains(r#"class="reissue""#));
    operator.form(&path, "Made out to").await.set("name", "青空商事").send().await.expect(303);
    let reissued = aki.get(&path).await;
    reissued.says(r#"class="reissue""#);
    reissued.says("青空商事");

    let at_stripe = site.stripe().refund_in_dashboard(&site.session_of(&booking).await, 1100).unwrap();
    site.until_there_are(1, "refund").await;
    let id: String = sqlx::query_scalar("select id::text from refund").fetch_one(&site.db).await.unwrap();
    let statement = format!("/bookings/{}/refunds/{id}", text(&booking["id"]));
    aki.get(&path).await.says(&statement);
    let form = browser.open(&statement).await.fill(&statement, "").unwrap();
    let page = browser.send(&form).await;
    for words in ["Qualified return invoice", "Date of sale", "青空商事", "¥1,100", "¥100"] {
        page.answer.says(words);
    }

    site.stripe().set_refund(&at_stripe, RefundStatus::Failed).unwrap();
    site.until_there_are(1, "refund where status = 'failed'").await;
    let page = browser.open(&statement).await;
    assert_eq!(page.address, path);
    assert!(page.answer.text.contains("Failed") && !page.answer.text.contains(&statement));
}
