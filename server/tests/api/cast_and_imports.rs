//! Cast members' links and importing bookings, by API and by pages without JavaScript.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    browser::Browser,
    season::{Season, evening},
    site::{PUBLIC_URL, Site},
    visitor::text,
};

#[sqlx::test(migrations = "../migrations")]
async fn a_cast_member_sees_what_the_desk_credits_and_no_way_to_reach_anyone(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, seller) = (site.staff("operator").await, site.staff("seller").await);
    let season = Season::priced(&operator).await;
    let cast = format!("/api/v1/shows/{}/cast", season.show);
    let added = operator.post(&cast, json!({ "names": ["<b>Yamada", "Ito"] })).await.expect(201).json();
    let (yamada, ito) = (&added["items"][0], &added["items"][1]);
    let page = text(&yamada["page_url"]).strip_prefix(PUBLIC_URL).unwrap();

    let sale = seller.form(&season.admin("/sell"), "Sell these seats").await.add("seat[]", season.seats[1]);
    let sale = sale.set("name", "Cho").set("phone", "090-0000-0123").set("email", "cho@example.com");
    let booking = sale.fill("Guest of", text(&yamada["id"])).send().await.redirect();
    let shown = site.guest.get(page).await.expect(200);
    shown.says("¥9,000 due");
    assert!(
        shown.text.contains("Cho")
            && ["cho@", "090-0000-0123", "<b>Y"].iter().all(|hidden| !shown.text.contains(hidden))
    );
    let own = site.guest.get(&page.replace("/tickets/cast", "/api/v1/cast-guests")).await.expect(200).json();
    let guest =
        json!({ "performance_id": season.performance, "name": "Cho", "tickets": 1, "due": 9000, "confirmed": true });
    assert_eq!(own["guests"], json!([guest]));

    let stale = seller.form(&format!("{booking}/cast"), "Guest of").await.fill("Guest of", "");
    seller
        .put(&format!("{}/cast", booking.replace("/admin", "/api/v1")), json!({ "cast_id": ito["id"] }))
        .await
        .expect(200);
    assert!(stale.send().await.status >= 400);
    let tally = operator.get(&cast).await.expect(200).json();
    assert_eq!((&tally["items"][0]["tally"], &tally["items"][1]["tally"][0]["takings"]), (&json!([]), &json!(9000)));
    operator.get(&format!("{cast}.csv")).await.expect(200).says(",1,1,0,JPY,9000");

    let renewed = operator.post(&format!("{cast}/{}/renewal", text(&yamada["id"])), json!({})).await.expect(200).json();
    assert_eq!(renewed["booking_url"], yamada["booking_url"]);
    site.guest.get(page).await.expect(404);
    site.guest
        .get(text(&renewed["page_url"]).strip_prefix(PUBLIC_URL).unwrap())
        .await
        .expect(200)
        .says("No guests yet");

    let presales = json!([{ "code": "EARLY", "opens_at": evening(-2), "max_uses": 5 }]);
    let terms = json!({ "prices": { "S": 9000, "A": 5500 }, "sale_opens_at": evening(9), "presales": presales });
    let (early, via, mut phone) = (season.on(terms).await, text(&ito["id"]), Browser::of(&site.guest));
    let map =
        phone.open(&format!("/shows/{}/presale?code=EARLY&date={}&via={via}", early.show, early.performance)).await;
    let review = phone.send(&map.fill("/api/actions/hold", &format!("seat[]={}", early.seats[2])).unwrap()).await;
    review.answer.says("as a guest of Ito");
    let details = "answers[name]=Daisuke&answers[email]=dai@example.com";
    phone.send(&review.fill("/api/actions/confirm", details).unwrap()).await;
    site.guest.get(text(&ito["page_url"]).strip_prefix(PUBLIC_URL).unwrap()).await.expect(200).says("Daisuke");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_sheet_is_previewed_and_imported_by_api_and_corrected_by_page(db: PgPool) {
    const IMPORT: &str = "/api/v1/booking-imports";
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    Season::priced(&operator).await;
    let date = evening(30);
    let csv = format!("ref,date,category,count,name,paid,colour\n1,{date},A,1,Aki,yes,\n2,{date},Z,1,Ben,,");

    let shown = operator.send(&format!("{IMPORT}?preview=true"), "text/csv", csv.clone()).await.expect(200).json();
    assert_eq!((&shown["new"][0]["paid"], &shown["refused"][0]["line"]), (&json!(5500), &json!(3)));
    assert_eq!(shown["ignored_columns"], json!(["colour"]));
    operator.send(&format!("{IMPORT}?preveiw=true"), "text/csv", csv.clone()).await.problem(422, "invalid");
    operator.send(IMPORT, "text/csv", csv.clone()).await.expect(422).says("Line 3");
    assert_eq!(site.count("booking").await, 0);
    let made = operator.send(&format!("{IMPORT}?skip_refused=true"), "text/csv", csv.clone()).await.expect(201).json();
    operator.get(&format!("/admin/bookings/{}", text(&made["new"][0]["id"]))).await.expect(200).says("Paid elsewhere");

    let preview = operator.submit_parts("/admin/bookings/import", &[("file", &csv.replace('Z', "A"))]).await.redirect();
    let form = operator.form(&preview, "Import 1 booking").await;
    assert_eq!([form.send().await.redirect(), form.send().await.redirect()], [preview.clone(), preview]);
    assert_eq!((site.count("booking").await, site.check().0), (2, 0));
}
