//! Telling people from bots, and counting each click once.

use base::hall_time::TimeZone;
use links::{
    clicks::{Batch, Counter, Device},
    store,
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::scene::{E, Scene, code};

const IPHONE: &str = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)";
const ANDROID: &str = "Mozilla/5.0 (Linux; Android 14; Pixel 8 Build/AP2A.240805.005; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 Chrome/127.0.6533.103 Mobile Safari/537.36";
const WINDOWS: &str = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0";

fn zone(name: &str) -> TimeZone {
    TimeZone::parse(name).unwrap()
}

#[test]
fn the_previews_of_chat_apps_are_bots() {
    for agent in [
        "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)",
        "facebookexternalhit/1.1;line-poker/1.0",
        "Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)",
        "WhatsApp/2.23.20.0 A",
        "WhatsApp/2.23.20.0",
        "TelegramBot (like TwitterBot)",
        // iMessage
        "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_11_1) AppleWebKit/601.2.4 (KHTML, like Gecko) Version/9.0.1 Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0",
        "Twitterbot/1.0",
        "Mozilla/5.0 (Windows NT 6.1; WOW64) SkypeUriPreview Preview/0.5",
        "curl/8.5.0",
        "",
    ] {
        assert_eq!(Device::of(agent), Device::Bot, "{agent}");
    }
}

#[test]
fn phone_browsers_and_the_browsers_inside_apps_are_people() {
    for (start, end) in [
        (IPHONE, "Version/17.5 Mobile/15E148 Safari/604.1"),
        (IPHONE, "CriOS/127.0.6533.107 Mobile/15E148 Safari/604.1"),
        (IPHONE, "Mobile/15E148 Safari Line/14.12.0"),
        (IPHONE, "Mobile/15E148 Twitter for iPhone/10.50"),
        (IPHONE, "Mobile/15E148 Instagram 343.0.0.23.93 (iPhone15,2; iOS 17_5; ja_JP; ja)"),
        (IPHONE, "Mobile/15E148 [FBAN/FBIOS;FBAV/475.0.0.31.110;FBDV/iPhone15,2;FBLC/ja_JP]"),
        (IPHONE, "Mobile/15E148 YJApp-IOS jp.co.yahoo.ipn.appli/4.100.0"),
        (IPHONE, "GSA/329.0.660098639 Mobile/15E148 Safari/604.1"),
        (ANDROID, "Line/14.12.1/IAB"),
        (ANDROID, "[FB_IAB/FB4A;FBAV/476.0.0.49.74;]"),
        ("Mozilla/5.0 (Android 14; Mobile; rv:128.0)", "Gecko/128.0 Firefox/128.0"),
    ] {
        assert_eq!(Device::of(&format!("{start} {end}")), Device::Phone, "{end}");
    }
}

#[test]
fn tablets_and_desktops_are_told_from_phones() {
    assert_eq!(Device::of(WINDOWS), Device::Desktop);
    assert_eq!(Device::of(&ANDROID.replace("Mobile ", "")), Device::Tablet);
    let ipad = "Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) Mobile/15E148 Safari/604.1";
    assert_eq!(Device::of(ipad), Device::Tablet);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_batch_counts_once_however_often_it_arrives_and_bots_count_apart(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();
    let (counter, tour, utc) = (Counter::default(), code("Tour"), zone("UTC"));
    counter.count(&tour, "https://www.example.net/private?who=aki", ANDROID);
    counter.count(&tour, "http://example.net/", ANDROID);
    counter.count(&tour, "nonsense", WINDOWS);
    counter.count(&tour, "https://chat.example/", "Twitterbot/1.0");
    let batch = counter.cut().unwrap();
    assert!(counter.cut().is_none());

    tokio::try_join!(scene.links.add_clicks(&batch, utc), scene.links.add_clicks(&batch, utc)).unwrap();
    store::sweep_up(&scene.db).await.unwrap();
    scene.links.add_clicks(&batch, utc).await.unwrap();
    counter.count(&tour, "https://example.net/", ANDROID);
    scene.links.add_clicks(&counter.cut().unwrap(), utc).await.unwrap();

    let statistics = scene.links.statistics(scene.owner, &tour).await.unwrap();
    assert_eq!((statistics.link.clicks, statistics.bots), (4, 1));
    assert_eq!(statistics.by_day.iter().map(|(_, clicks)| clicks).sum::<i64>(), 4);
    assert_eq!(statistics.referrers, [("example.net".to_owned(), 3), (String::new(), 1)]);
    assert_eq!(statistics.devices, [(Device::Phone, 3), (Device::Desktop, 1)]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_click_belongs_to_its_day_in_the_given_time_zone(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for (alias, name, day) in [("east", "Asia/Tokyo", "2099-04-01"), ("west", "America/New_York", "2099-03-31")] {
        scene.shorten(alias, E).await.unwrap();
        let counter = Counter::default();
        counter.count(&code(alias), "", WINDOWS);
        let mut sent = serde_json::to_value(counter.cut().unwrap()).unwrap();
        sent["at"] = "2099-03-31T15:30:00Z".into();
        let batch: Batch = serde_json::from_value(sent).unwrap();
        scene.links.add_clicks(&batch, zone(name)).await.unwrap();

        let statistics = scene.links.statistics(scene.owner, &code(alias)).await.unwrap();
        assert_eq!(statistics.by_day, [(day.parse().unwrap(), 1)]);
    }
}

#[test]
fn a_flood_of_made_up_referrers_costs_no_click() {
    let (counter, tour) = (Counter::default(), code("tour"));
    (0..200_010).for_each(|number| counter.count(&tour, &format!("not a site {number}"), WINDOWS));

    let batch = serde_json::to_value(counter.cut()).unwrap();

    let all = serde_json::json!([{ "code": "tour", "referrer": "", "device": "desktop", "clicks": 200_010 }]);
    assert_eq!(batch["counts"], all);
}
