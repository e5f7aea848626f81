//! What the public sees of a show and of the site: pictures, cards, event data, the calendar and its frame.

use std::io::Cursor;

use image::{ImageFormat, RgbImage};
use reqwest::Method;
use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    markup,
    season::{Season, evening},
    site::{PUBLIC_URL, Site},
    visitor::{Answer, Visitor, each, text},
};

async fn put_picture(staff: &Visitor, path: &str) -> Value {
    let mut file = Cursor::new(Vec::new());
    RgbImage::new(60, 40).write_to(&mut file, ImageFormat::Png).unwrap();
    Answer::to(staff.request(Method::PUT, path).body(file.into_inner())).await.expect(200).json()
}

fn card(page: &Answer, property: &str) -> Option<String> {
    markup::tags(&page.text).find(|tag| tag.get("property").as_deref() == Some(property))?.get("content")
}

#[sqlx::test(migrations = "../migrations")]
async fn a_shows_picture_and_words_reach_its_card_and_its_event_data_as_text(db: PgPool) {
    let mut site = Site::start(db).await;
    let other_app = site.add_app();
    let season = Season::priced(&site.staff("operator").await).await;
    let (operator, show) = (&season.operator, format!("/api/v1/shows/{}", season.show));
    let title = "Lear </script><!-- \"&";
    let words = json!({ "title": title, "description": "A **king**", "cast": "Lear: Aki\nBen\n\nLight: Chie", "cast_translations": { "ja": "王：劇団" } });
    operator.with("if-match", "\"1\"").patch(&show, words).await.expect(200);
    operator.with("if-match", "\"1\"").patch(&show, json!({ "cast": "Late" })).await.problem(412, "stale");
    let picture = put_picture(operator, &format!("{show}/picture")).await["picture"].clone();
    let url = text(&picture["url"]);

    assert_eq!(site.guest.get(&show).await.json()["cast_translations"], json!({ "ja": "王：劇団" }));
    let path = url.strip_prefix(PUBLIC_URL).unwrap();
    let file = site.guest.at(&other_app).get(path).await.expect(200);
    assert_eq!((file.header("content-type"), file.header("vary")), ("image/jpeg", ""));
    assert!(file.header("cache-control").contains("immutable"));

    let page = site.guest.get(&format!("/shows/{}", season.show)).await;
    page.says("A <strong>king</strong>");
    for page in [&page, &site.guest.get(&format!("/performances/{}", season.performance)).await] {
        assert_eq!([card(page, "og:title").unwrap(), card(page, "og:image").unwrap()], [title, url]);
    }
    let script = page.text.split_once("application/ld+json").unwrap().1.split_once('>').unwrap().1;
    let events: Value = serde_json::from_str(script.split_once('<').unwrap().0).unwrap();
    assert_eq!(each(&events, "name"), [title]);
    assert_eq!([&events[0]["@type"], &events[0]["description"], &events[0]["image"]], ["Event", "A king", url]);
    assert_eq!(each(&events[0]["performer"], "name"), ["Aki", "Ben"]);
    assert_eq!(events[0]["offers"]["priceCurrency"], "JPY");

    assert_eq!(operator.delete(&format!("{show}/picture")).await.expect(200).json()["picture"], Value::Null);
    site.guest.get(path).await.expect(404);

    let (form, longest) =
        (operator.form(&format!("/admin/shows/{}", season.show), "Running time").await, "あ".repeat(5000));
    form.set("description", longest.as_str()).set("description-ja", longest.as_str()).send().await.redirect();
}

#[sqlx::test(migrations = "../migrations")]
async fn only_the_calendar_may_be_framed_and_it_knows_no_visitor(db: PgPool) {
    let site = Site::start(db).await;
    let admin = site.staff("admin").await;
    let season = Season::open(&admin, 30).await;
    let few = season.on(json!({ "labels": ["after-talk"] })).await;
    few.book(&site.customer("aki").await, &[1]).await;
    let presale =
        |days: i64| json!({ "sale_opens_at": evening(9), "presales": [{ "code": "FANS", "opens_at": evening(days) }] });
    let (early, too_early) = (season.on(presale(-2)).await, season.on(presale(2)).await);
    admin.patch("/api/v1/site", json!({ "colour": "yellow" })).await.problem(422, "invalid");
    admin.patch("/api/v1/site", json!({ "colour": "#003366" })).await.expect(200);
    let logo = put_picture(&admin, "/api/v1/site/logo").await["logo"].clone();

    let frame = admin.get(&format!("/embed/shows/{}?lang=ja&via=7", season.show)).await.expect(200);

    assert!(!frame.header("content-security-policy").contains("frame-ancestors"));
    assert!(frame.cookies().count() == 0 && !frame.text.contains("/admin") && !frame.text.contains("<script"));
    frame.says(r#"<base target="_top""#);
    frame.says("--accent:light-dark(#003366,");
    let label = |season: &Season| {
        let href = Some(format!("/performances/{}?via=7", season.performance));
        markup::tags(&frame.text).find(|tag| tag.get("href") == href).unwrap().get("aria-label").unwrap()
    };
    assert!(label(&season).ends_with("空席あり"), "{}", label(&season));
    assert!(label(&few).ends_with("残り29席、アフタートーク"), "{}", label(&few));
    assert!(label(&early).contains("先行販売中") && !label(&too_early).contains("先行"), "{}", label(&early));
    let home = site.guest.get("/").await;
    assert!(home.header("content-security-policy").contains("frame-ancestors 'none'"));
    assert_eq!(card(&home, "og:image").unwrap(), text(&logo["url"]));

    let secret = admin.post("/api/v1/shows", json!({ "title": "Surprise" })).await.id();
    let frame = admin.get(&format!("/embed/shows/{secret}")).await.expect(404);
    assert!(!frame.text.contains("Surprise") && !frame.header("content-security-policy").contains("frame-ancestors"));
    site.guest.get(&format!("/api/v1/shows/{secret}")).await.problem(404, "not_found");
}
