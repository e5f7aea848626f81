//! The mail that jobs stand for: what people typed stays text, and no token lies in the database.

use base::{
    actor::{Actor, Role},
    messages::Language,
    outbox::Job,
    site_settings,
    site_settings::Settings,
};
use site::{mail, mail::Letter};
use sqlx::{
    postgres::{PgConnectOptions, PgPoolOptions},
    types::Json,
};
use ticketing::{box_office::Contact, orders::Which, programme::show};

use crate::{
    scene::{Scene, plan},
    staff_scene::contact,
};

const MARKUP: &str = "</title><b>\"x\", y\\ & </script>\r\nBcc: eve@example.com";

impl Scene {
    /// The letter of the job that was queued last.
    pub async fn last_letter(&self) -> Option<Letter> {
        let last = sqlx::query_scalar("select payload from job order by id desc limit 1");
        let Json::<Job>(job) = last.fetch_one(&self.db).await.unwrap();
        let public_url = "https://tickets.example.com".parse().unwrap();
        mail::compose(&self.db, &public_url, &job).await.unwrap()
    }

    /// The token in the link of that letter.
    pub async fn mailed_token(&self) -> String {
        let text = self.last_letter().await.unwrap().text();
        text.split_once("token=").unwrap().1.lines().next().unwrap().to_owned()
    }
}

fn message(letter: &Letter) -> lettre::Message {
    letter.message(&"box@example.com".parse().unwrap(), "booking-confirmed.1").unwrap()
}

fn source(letter: &Letter) -> String {
    String::from_utf8(message(letter).formatted()).unwrap()
}

fn html(letter: &Letter) -> String {
    let source = source(letter);
    let (headers, rest) = source.split_once("text/html").unwrap().1.split_once("\r\n\r\n").unwrap();
    assert!(headers.contains("quoted-printable"), "{headers}");
    let joined = rest.split_once("\r\n--").unwrap().0.replace("=\r\n", "");
    let mut pieces = joined.split('=');
    let mut bytes = pieces.next().unwrap().as_bytes().to_vec();
    for (hex, rest) in pieces.map(|piece| piece.split_at(2)) {
        bytes.push(u8::from_str_radix(hex, 16).unwrap());
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).unwrap()
}

async fn sign_up(scene: &Scene, name: &str) -> Actor {
    let details = accounts::SignUp { name, email: "aki@example.com", password: "a long password" };
    accounts::sign_up(&scene.db, details).await.unwrap().actor()
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_confirmation_keeps_the_name_and_says_what_was_booked(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let aki = sign_up(&scene, "𠮷田 髙子").await;
    let booking = scene.book(aki, &[1, 7]).await.unwrap();

    let letter = scene.last_letter().await.unwrap();
    let link = format!("https://tickets.example.com/bookings/{}", booking.id);
    for body in [letter.text(), html(&letter)] {
        for fact in ["Dear 𠮷田 髙子,", "Balcony, row A, seat 1", "¥9,000", &booking.reference, &link] {
            assert!(body.contains(fact), "{fact} in {body}");
        }
    }
    assert!(source(&letter).contains("filename=\"booking.ics\""));
    let headers = message(&letter).headers().clone();
    assert_eq!(headers.get_raw("Message-ID"), Some("<booking-confirmed.1@example.com>"));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn markup_and_line_breaks_stay_text_in_html_and_headers(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let admin = Actor { role: Role::Admin, ..scene.operator };
    let settings = Settings { name: MARKUP, currency: "JPY", contact: MARKUP, ..Settings::default() };
    site_settings::change(&scene.db, admin, settings).await.unwrap();
    show::edit(&scene.db, admin, scene.performance.show_id, None, &show::Words::titled(MARKUP)).await.unwrap();
    scene.book(sign_up(&scene, MARKUP).await, &[1]).await.unwrap();

    let letter = scene.last_letter().await.unwrap();
    let html = html(&letter);
    assert!(!html.contains("</title><b>") && !html.contains("</script>"), "{html}");
    let places = ["title", "site", "heading", "name", "show", "contact"];
    assert_eq!(html.matches("&lt;/title&gt;&lt;b&gt;").count(), places.len(), "{html}");

    let source = source(&letter);
    let headers = source.split_once("\r\n\r\n").unwrap().0;
    assert!(!headers.lines().any(|line| line.starts_with("Bcc")), "{headers}");
    let envelope = message(&letter).envelope().clone();
    assert_eq!(envelope.to(), ["aki@example.com".parse().unwrap()]);
    assert_eq!(envelope.from(), Some(&"box@example.com".parse().unwrap()));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_letter_is_in_the_accounts_language_or_else_the_bookings_or_else_the_sites(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    scene.book(aki, &[1]).await.unwrap();

    for (change, greeting) in [
        ("update site set language = 'ja'", "Aki 様"),
        ("update booking set language = 'en'", "Dear Aki,"),
        ("update account set language = 'ja'", "Aki 様"),
    ] {
        scene.sql(change).await;
        assert!(scene.last_letter().await.unwrap().text().starts_with(greeting), "{change}");
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_japanese_confirmation_is_japanese_throughout(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.sql(r#"update show set title_translations = '{"ja": "テンペスト"}'"#).await;
    let sato = Contact { language: "ja", ..contact("佐藤 花", "sato@example.com") };
    scene.sell_to(sato, &[7]).await.unwrap();

    let letter = scene.last_letter().await.unwrap();
    let date = Language::parse("ja").unwrap().say(scene.performance.starts_at);
    for body in [letter.text(), html(&letter)] {
        for fact in ["佐藤 花 様", "ご予約ありがとうございます", "テンペスト", &date, "A列 1番", "3,000円"]
        {
            assert!(body.contains(fact), "{fact} in {body}");
        }
        assert!(!body.contains("The Tempest"), "{body}");
    }
    assert!(html(&letter).contains(r#"<html lang="ja">"#));
    assert!(message(&letter).headers().get_raw("Subject").unwrap().starts_with("【ご予約完了】テンペスト"));
    assert!(!source(&letter).contains("booking.ics"));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_cancellation_names_what_went_and_what_is_left(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1, 2]).await.unwrap();
    scene.cancel(aki, &booking, Which::One(booking.tickets[0].id)).await.unwrap();

    let text = scene.last_letter().await.unwrap().text();
    for fact in ["seat 1: cancelled", "You still have 1 seat.", "seat 2: ¥6,000"] {
        assert!(text.contains(fact), "{fact} in {text}");
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_late_confirmation_is_written_from_the_current_state(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booking = scene.book(aki, &[1]).await.unwrap();
    scene.cancel(aki, &booking, Which::All).await.unwrap();
    scene.sql("delete from job where key like 'tickets-cancelled.%'").await;

    let text = scene.last_letter().await.unwrap().text();
    assert!(text.contains("since been cancelled") && !text.contains("To pay"), "{text}");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_token_is_made_when_its_mail_is_written_and_stored_only_hashed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    sign_up(&scene, "Aki").await;
    assert_eq!(scene.count("link_token").await, 0);

    let confirm = scene.mailed_token().await;
    accounts::request_reset(&scene.db, "aki@example.com", None).await.unwrap();
    let reset = scene.mailed_token().await;

    for token in [confirm, reset] {
        let (hashed, in_clear): (i64, bool) = sqlx::query_as(
            "select (select count(*) from link_token where hash = sha256(convert_to($1, 'UTF8'))),
                    strpos(schema_to_xml('public', false, false, '')::text, $1) > 0",
        )
        .bind(token)
        .fetch_one(&scene.db)
        .await
        .unwrap();
        assert_eq!((hashed, in_clear), (1, false));
    }
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_confirmation_names_a_wheelchair_place(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::with_plan(options, &plan("Sw")).await;
    let [aki] = scene.customers().await;
    scene.book(aki, &[1, 2]).await.unwrap();

    let text = scene.last_letter().await.unwrap().text();

    assert!(text.contains("seat 1: ¥6,000") && text.contains("seat 2 (Wheelchair place): ¥6,000"), "{text}");
}
