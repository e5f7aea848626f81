//! Whatever people type stays text: on pages, in mail and in calendar files.

use reqwest::Method;
use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    cases::{self, Case, Stage, encoded},
    mailbox::Mailbox,
    visitor::{Answer, Visitor, text},
};

const NAME: &str = "𠮷田 髙子";
const TYPED: &str = "𠮷田 髙子\" x-y='z'</title><b x></textarea></script></style>\r\nBcc: b@example.com\0";

/// What shows that `TYPED` has become markup.
fn escape_from(html: &str) -> Option<&str> {
    let mut tags = html.split('<').filter_map(|rest| rest.split('>').next());
    tags.find(|tag| *tag == "b x" || tag.contains("\" x-y="))
}

fn fault_in(answer: &Answer) -> Option<String> {
    let is_a_page = answer.header("content-type").starts_with("text/html");
    match escape_from(&answer.text).filter(|_| is_a_page) {
        Some(tag) => Some(format!("the page has <{tag}>")),
        None => (answer.status >= 500).then(|| format!("status {}", answer.status)),
    }
}

/// The case once for each of its fields, with `typed` in that field.
fn variations(case: &Case, typed: &str) -> Vec<Case> {
    let vary = |pairs: &str| -> Vec<String> {
        let pairs: Vec<_> = pairs.split('&').filter_map(|pair| pair.split_once('=')).collect();
        let typed = encoded(typed);
        let with_typed = |field: &str| {
            let pairs =
                pairs.iter().map(|&(name, value)| format!("{name}={}", if name == field { &typed } else { value }));
            pairs.collect::<Vec<_>>().join("&")
        };
        pairs.iter().map(|(field, _)| with_typed(field)).collect()
    };
    let bodies = if case.body.starts_with('{') {
        let quoted: Vec<_> = case.body.split('"').collect();
        let values = (1..quoted.len()).filter(|&index| quoted[index - 1] == ": ");
        let typed = json!(typed).to_string();
        let with_typed =
            |index: usize| format!("{}{typed}{}", quoted[..index].join("\""), quoted[index + 1..].join("\""));
        values.map(with_typed).collect()
    } else {
        vary(&case.body)
    };
    let (path, query) = case.target.split_once('?').unwrap_or_default();
    let targets = vary(query).into_iter().map(|query| format!("{path}?{query}"));
    (targets.map(|target| Case { target, ..case.clone() }))
        .chain(bodies.into_iter().map(|body| Case { body, ..case.clone() }))
        .collect()
}

/// Fills the fields that the stage itself leaves empty.
async fn type_everywhere(stage: &Stage) {
    let (admin, season) = (stage.site.staff("admin").await, &stage.season);
    let (seat, once) = (season.seats[5].to_string(), uuid::Uuid::new_v4().to_string());
    let short: String = TYPED.chars().take(40).collect();
    let fields = [
        ("name", &*short),
        ("phone", &short),
        ("note", TYPED),
        ("email", "aki@example.com"),
        ("seat[]", &seat),
        ("once", &once),
    ];
    let settings = [("name", TYPED), ("contact", TYPED), ("currency", "JPY"), ("keep_days", "365")];
    admin.submit("/admin/settings", &settings).await.expect(303);
    for path in [
        format!("/admin/bookings/{}", text(&stage.booking["id"])),
        format!("/admin/performances/{}/blocks", season.performance),
    ] {
        admin.submit(&path, &fields).await.expect(303);
    }
    admin.submit("/admin/tokens", &fields).await.expect(200);
}

/// The stage names the ticket type, the discount code and the refund's reason.
async fn type_about_money(stage: &Stage, admin: &Visitor) {
    let (phone, email) = ("03-1234-5678", "box@example.com");
    let seller = json!({ "name": TYPED, "address": TYPED, "responsible": TYPED, "phone": phone, "email": email });
    admin.put("/api/v1/seller", seller).await.expect(200);
    let no_entries = stage.fill_in("$no_entries").await;
    for (path, fields) in [
        ("/admin/pages/$page", &[("text", TYPED), ("text-ja", TYPED)][..]),
        ("/bookings/$owing/receipt", &[("name", TYPED), ("seen", "0"), ("amount", "2000")]),
        ("/bookings/$owing/refunds/$refund", &[("name", TYPED), ("seen", "0"), ("amount", "500")]),
        ("/door/cash-up", &[("note", TYPED), ("seen", &no_entries)]),
    ] {
        let answer = admin.submit(&stage.fill_in(path).await, fields).await.expect(303);
        assert_eq!(answer.flash().unwrap().0, "Good", "{path}");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn stored_text_stays_text_on_every_page(db: PgPool) {
    let stage = Stage::set(db, TYPED).await;
    type_everywhere(&stage).await;
    let (aki, admin) = (stage.site.sign_in("aki").await, stage.site.sign_in("admin").await);
    type_about_money(&stage, &admin).await;

    for is_called_off in [false, true] {
        if is_called_off {
            let path = stage.season.path("cancellation");
            admin.post(&path, json!({ "reason": TYPED })).await.expect(200);
        }
        for case in cases::all().iter().filter(|case| case.method == Method::GET) {
            let reader = match case.right {
                "uploader" => &stage.season.operator,
                "door" | "door-file" | "seller" | "operator" | "admin" => &admin,
                _ => &aki,
            };
            let page = stage.send(&stage.fill(case).await, reader).await;
            assert_eq!(fault_in(&page), None, "{}", case.target);
            assert!(is_called_off || page.status < 400, "{}: {}", case.target, page.status);
            if page.header("content-type").starts_with("text/html") {
                page.says(NAME);
            }
        }
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn no_field_of_any_route_turns_into_markup_or_a_500(db: PgPool) {
    try_in_every_field(db, &[TYPED]).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn no_field_of_any_route_overflows_into_a_500(db: PgPool) {
    try_in_every_field(db, &[&i64::MIN.to_string(), &i64::MAX.to_string()]).await;
}

async fn try_in_every_field(db: PgPool, values: &[&str]) {
    let mut stage = Stage::set(db, "Plain").await;
    let (aki, admin) = (stage.site.sign_in("aki").await, stage.site.staff("admin").await);

    let mut faults = Vec::new();
    let cases = cases::all();
    let varied = cases.iter().flat_map(|case| values.iter().flat_map(|typed| variations(case, typed)));
    for case in varied {
        let caller = match case.right {
            "anyone" | "nobody" => &stage.site.guest,
            "signed-in" | "owner" if case.target != "/account" => &aki,
            "signed-in" => &stage.site.customer(&uuid::Uuid::new_v4().to_string()).await,
            "uploader" => &stage.season.operator,
            _ => &admin,
        };
        let mut answer = stage.send(&stage.fill(&case).await, caller).await;
        assert!(!matches!(answer.status, 403 | 405), "{case:?}: {}", answer.status);
        let was_accepted = answer.status < 400;
        if answer.status == 303 {
            answer = caller.get(answer.header("location")).await;
        }
        faults.extend(fault_in(&answer).map(|fault| format!("{case:?}: {fault}")));
        if was_accepted && case.may_change_the_season() {
            stage.reset().await;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[sqlx::test(migrations = "../migrations")]
async fn text_adds_no_header_to_a_mail_and_no_line_to_a_calendar(db: PgPool) {
    let (stage, mailbox) = (Stage::set(db, TYPED).await, Mailbox::start().await);
    type_everywhere(&stage).await;
    let _worker = stage.site.worker(&mailbox);
    let confirmation = mailbox.inbox.wait_for("aki", "Booking confirmed").await;
    assert!(text(&confirmation["Subject"]).contains(NAME));

    let download = format!("/bookings/{}/calendar.ics", text(&stage.booking["id"]));
    let download = stage.site.sign_in("aki").await.get(&download).await.expect(200).text;
    for calendar in [download, mailbox.inbox.attachment(&confirmation).await] {
        let unfolded = calendar.replace("\r\n ", "");
        assert!(unfolded.contains(&format!("\r\nSUMMARY:{NAME}")), "{unfolded}");
        assert!(!unfolded.contains("\nBcc") && !unfolded.contains('\0'), "{unfolded}");
    }

    let cancellation = stage.season.path("cancellation");
    stage.season.operator.post(&cancellation, json!({ "reason": TYPED })).await.expect(200);
    stage.site.until_jobs_end().await;
    let messages = mailbox.inbox.about("").await;
    assert_eq!(messages.len() as i64, stage.site.count("job where key not like 'screen-links.%'").await);
    for message in messages {
        let headers = mailbox.inbox.read(&message, "/headers").await;
        let headers: Value = serde_json::from_str(&headers).unwrap();
        assert_eq!((&headers["Bcc"], message["To"].as_array().unwrap().len()), (&Value::Null, 1));
        assert!(text(&message["From"]["Name"]).starts_with(NAME), "{}", message["From"]);
        assert!(text(&message["Text"]).contains(NAME) && text(&message["HTML"]).contains(NAME));
        assert_eq!(escape_from(text(&message["HTML"])), None);
    }
}

#[test]
fn the_search_for_markup_tells_escaped_text_from_raw() {
    let escaped = TYPED.replace('<', "&lt;").replace('>', "&gt;");
    assert_eq!(escape_from(&format!("<p>{escaped}</p>")), None);
    assert!(escape_from(&format!("<p>{TYPED}</p>")).is_some());
    assert!(escape_from(&format!(r#"<input value="{escaped}">"#)).is_some());
}
