//! Check-ins and the door list in the JSON API.

use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{mailbox::Mailbox, season::Season, site::Site, visitor::text};

#[sqlx::test(migrations = "../migrations")]
async fn a_ticket_admits_once_and_each_refusal_has_its_code(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 2).await;
    let (aki, door) = (site.customer("aki").await, site.staff("door").await);
    let (good, cancelled) = (season.book(&aki, &[0]).await, season.book(&aki, &[1]).await);
    aki.delete(&format!("/api/v1/bookings/{}", text(&cancelled["id"]))).await.expect(200);
    let (tonight, tomorrow) = (&season.performance, &season.schedule(json!({})).await.id());
    let scan = async |performance: &str, booking: &Value| {
        let scan = json!({ "performance_id": performance, "secret": booking["tickets"][0]["secret"], "any_day": true });
        door.post("/api/v1/check-ins", scan).await
    };

    scan(tomorrow, &good).await.problem(409, "wrong_performance");
    assert_eq!(scan(tonight, &good).await.expect(201).json()["name"], "aki");
    scan(tonight, &good).await.problem(409, "already_checked_in");
    scan(tonight, &cancelled).await.problem(409, "ticket_cancelled");
    scan(tonight, &json!({ "tickets": [{ "secret": "UNKNOWN" }] })).await.problem(404, "not_found");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_door_list_has_a_row_for_each_live_ticket_and_no_secret(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 3).await;
    let aki = site.guest.sign_up("𠮷田 髙子", "aki@example.com").await;
    let booking = season.book(&aki, &[0, 1, 2]).await;
    let (id, ticket) = (text(&booking["id"]), text(&booking["tickets"][1]["id"]));
    aki.delete(&format!("/api/v1/bookings/{id}/tickets/{ticket}")).await.expect(200);

    let list = season.operator.get(&season.path("door-list.csv")).await.expect(200);

    assert!(list.header("content-type").starts_with("text/csv"));
    assert!(list.header("content-disposition").starts_with("attachment"));
    assert!(list.text.starts_with('\u{feff}'), "Excel needs the mark to read UTF-8");
    let rows: Vec<_> = list.text.lines().skip(1).collect();
    assert_eq!(rows.len(), 2);
    assert!(rows.iter().all(|row| row.contains("𠮷田 髙子")), "{rows:?}");
    assert!(!list.text.contains(text(&booking["tickets"][0]["secret"])));
    assert!(list.text.starts_with("\u{feff}name,zone,"));
    let in_japanese = season.operator.with("accept-language", "ja").get(&season.path("door-list.csv")).await;
    assert!(in_japanese.text.starts_with("\u{feff}氏名,エリア,"));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_door_that_is_open_on_the_wrong_date_warns_before_it_admits(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 2).await;
    let (booking, door) = (season.book(&site.customer("aki").await, &[0, 1]).await, site.staff("door").await);
    let secret = |ticket: usize| text(&booking["tickets"][ticket]["secret"]);
    let scan = json!({ "performance_id": season.performance, "secret": secret(1) });

    let path = format!("/door/{}", season.performance);
    let verdict = door.page_after(&door.submit(&path, &[("q", secret(0))]).await).await;

    assert_eq!(site.count("ticket where checked_in_at is not null").await, 0);
    door.post("/api/v1/check-ins", scan.clone()).await.problem(409, "not_today");
    let anyway = door.form(&path, "Go").await.again(&verdict, "Admit anyway");
    door.page_after(&anyway.send().await).await.says("Admit 1");
    site.sql("update performance set starts_at = now()").await;
    door.post("/api/v1/check-ins", scan).await.expect(201);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_scan_that_is_sent_again_is_green_only_while_its_ticket_is_in(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 2).await;
    let (booking, door) = (season.book(&site.customer("aki").await, &[0]).await, site.staff("door").await);
    site.sql("update performance set starts_at = now()").await;
    let path = format!("/door/{}", season.performance);
    let drawn = async || door.form(&path, "Go").await.set("q", text(&booking["tickets"][0]["secret"]));
    let scan = drawn().await;

    let lost = scan.send().await;

    assert!(!door.get(lost.header("location")).await.text.contains("Admit 1"), "the address alone says nothing");
    door.page_after(&drawn().await.send().await).await.says("Already in");
    let again = door.page_after(&scan.send().await).await;
    again.says("Admit 1");
    door.page_after(&scan.again(&again, "Undo").send().await).await.says("Check-in undone");
    door.page_after(&scan.send().await).await.says("Check-in undone");
    door.page_after(&scan.again(&again, "Undo").send().await).await.says("Was not checked in");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_confirmation_mail_holds_a_qr_code_for_each_ticket(db: PgPool) {
    let (site, mailbox) = (Site::start(db).await, Mailbox::start().await);
    let season = Season::open(&site.staff("operator").await, 2).await;
    let booking = season.book(&site.customer("aki").await, &[0, 1]).await;

    site.deliver_to(&mailbox).await;

    let letter = mailbox.inbox.wait_for("aki", "Booking confirmed").await;
    let images = letter["Inline"].as_array().unwrap();
    assert_eq!(images.len(), 2);
    for (image, ticket) in images.iter().zip(booking["tickets"].as_array().unwrap()) {
        assert!(text(&letter["HTML"]).contains(&format!("cid:{}", text(&image["ContentID"]))));
        let path = format!("/api/v1/message/{}/part/{}", text(&letter["ID"]), text(&image["PartID"]));
        let file = mailbox.inbox.0.request(reqwest::Method::GET, &path).send().await.unwrap().bytes().await.unwrap();
        assert_eq!(decoded(&file), ticket["secret"]);
    }
}

/// What the QR code in a PNG file says.
fn decoded(file: &[u8]) -> String {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let side = reader.next_frame(&mut pixels).unwrap().width as usize;
    let mut image = rqrr::PreparedImage::prepare_from_greyscale(side, side, |x, y| pixels[y * side + x]);
    image.detect_grids()[0].decode().unwrap().1
}
