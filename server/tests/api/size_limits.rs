//! Past a stated limit: a refusal that names it, no change, and little memory.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use serde_json::json;
use sqlx::PgPool;

use crate::{
    process::PATIENCE,
    season::{NEW_HALL, seat_list},
    site::Site,
    visitor::{Visitor, text},
};

const KB: usize = 1024;

/// The raw answer to a 33 MB body. An app hangs up on the rest of it, and an HTTP client would
/// sometimes report that in place of the answer.
fn answer_to_33_mb(caller: &Visitor, path: &str, content_type: &str, opening: &str) -> String {
    let (host, length) = (caller.url.trim_start_matches("http://"), 33 * KB * KB);
    let cookie = caller.headers["cookie"].to_str().unwrap();
    let head = format!(
        "POST {path} HTTP/1.1\r\nhost: {host}\r\ncookie: {cookie}\r\nconnection: close\r\n\
         content-type: {content_type}\r\ncontent-length: {}\r\n\r\n{opening}",
        opening.len() + length,
    );
    let mut stream = TcpStream::connect(host).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_write_timeout(Some(PATIENCE)).unwrap();
    let _ = stream.write_all(&[head.into_bytes(), vec![b'x'; length]].concat());
    let mut answer = Vec::new();
    let _ = stream.read_to_end(&mut answer);
    String::from_utf8(answer).unwrap()
}

#[sqlx::test(migrations = "../migrations")]
async fn a_body_can_be_64_kb_and_not_a_byte_more(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let show = json!({ "title": "Lear" }).to_string();
    let padded = |length: usize| show.clone() + &" ".repeat(length - show.len());
    operator.send("/api/v1/shows", "application/json", padded(64 * KB)).await.expect(201);
    let before = site.contents().await;

    for (path, content_type) in
        [("/api/v1/shows", "application/json"), ("/api/actions/hold", "application/x-www-form-urlencoded")]
    {
        let answer = operator.send(path, content_type, padded(64 * KB + 1)).await;
        assert!(text(&answer.problem(413, "too_large")["detail"]).contains("64 KB"));
    }
    let page = operator.submit("/admin/halls/unreserved", &[("name", &"x".repeat(64 * KB))]).await;
    page.expect(413).says("64 KB");
    assert_eq!(site.contents().await, before);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_33_mb_upload_is_refused_by_api_and_by_form(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let before = site.contents().await;
    let part = "--edge\r\ncontent-disposition: form-data; name=\"file\"; filename=\"plan.csv\"\r\n\r\n";

    for answer in [
        answer_to_33_mb(&operator, NEW_HALL, "text/csv", ""),
        answer_to_33_mb(&operator, "/admin/halls/import", "multipart/form-data; boundary=edge", part),
    ] {
        assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("32 MB"), "{answer}");
    }
    assert_eq!(site.contents().await, before);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_hall_of_50_001_seats_is_refused_by_api_and_by_form(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let (before, sheet) = (site.contents().await, seat_list(50_001));

    let answer = operator.send(NEW_HALL, "text/csv", &*sheet).await;
    answer.problem(422, "invalid");
    answer.says("at most 50,000 seats");
    operator.upload("plan.csv", sheet).await.expect(422).says("at most 50,000 seats");

    assert_eq!(site.contents().await, before);
}

#[sqlx::test(migrations = "../migrations")]
async fn no_upload_costs_many_times_its_size(db: PgPool) {
    let mut site = Site::start(db).await;
    let admin = site.staff("admin").await;
    let filled = |piece: &str| piece.repeat(31 * KB * KB / piece.len());
    let nested = format!("{}1{}", r#"{"a":"#.repeat(100), "}".repeat(100));

    for (path, file) in [
        ("plan.csv", filled(",")),
        ("plan.json", format!(r#"{{"zones":[{{"name":[{}1]}}]}}"#, filled(&(nested + ",")))),
        ("plan.json", format!(r#"{{"zones":[{{"areas":[{}{{}}]}}]}}"#, "{},".repeat(999_000))),
        ("/links/import", filled(",")),
        ("/links/hosts", filled("a ")),
    ] {
        let admin = admin.at(&site.add_app());
        let before = site.peak_megabytes();
        let answer = match path {
            "plan.csv" | "plan.json" => admin.upload(path, file).await,
            _ => admin.submit_parts(path, &[("file", &file)]).await,
        };
        answer.expect(422);
        let grown = site.peak_megabytes() - before;
        assert!(grown < 3 * 32, "{path} took {grown} MB");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_hundred_thousand_bad_lines_get_a_short_report(db: PgPool) {
    let site = Site::start(db).await;
    let lines: String = (0..100_000).map(|number| format!("code{number},nonsense {number}\n")).collect();

    let form = [("file", &*format!("code,url\n{lines}"))];
    let report = site.staff("operator").await.submit_parts("/links/import", &form).await.expect(200);

    assert!(report.text.len() < 50 * KB, "{} bytes", report.text.len());
    report.says("The address cannot be used (100,000)");
    report.says("Lines 2–100001.");
}
