//! A booking's calendar file.

use base::messages::{Language, Translated};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    orders,
    orders::{Booking, Which},
    programme::show,
};

use crate::scene::Scene;

/// With long lines joined again, as a calendar reads them.
fn lines(booking: &Booking) -> Vec<String> {
    booking.calendar(Language::english()).replace("\r\n ", "").lines().map(str::to_owned).collect()
}

fn property(booking: &Booking, name: &str) -> String {
    let prefix = format!("{name}:");
    let lines = lines(booking);
    let values: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix(&prefix)).collect();
    assert_eq!(values.len(), 1, "{name} in {lines:#?}");
    values[0].to_owned()
}

#[sqlx::test(migrations = "../../migrations")]
async fn seven_in_the_evening_in_tokyo_is_ten_in_utc(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let id = scene.book(aki, &[1]).await.unwrap().id;
    scene.sql("update performance set starts_at = '2027-04-01 19:00+09'").await;

    let booking = orders::get(&scene.db, aki, id).await.unwrap();
    assert_eq!(booking.performance.starts_at.to_string(), "Thu 1 Apr 2027, 19:00");
    assert_eq!(property(&booking, "DTSTART"), "20270401T100000Z");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_title_stays_text(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let long = "𠮷田 髙子".repeat(10);
    let title = format!("{long}; \"a\", b\\n</script>\r\nEND:VEVENT");
    show::edit(&scene.db, scene.operator, scene.performance.show_id, None, &show::Words::titled(title)).await.unwrap();

    let booking = scene.book(aki, &[1]).await.unwrap();
    let escaped = format!(r#"{long}\; "a"\, b\\n</script> END:VEVENT"#);
    assert_eq!(property(&booking, "SUMMARY"), escaped);
    assert_eq!(lines(&booking).iter().filter(|line| *line == "END:VEVENT").count(), 1);
    assert!(booking.calendar(Language::english()).lines().all(|line| line.len() <= 75), "long lines are folded");
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_file_follows_the_booking_under_one_uid(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let [aki] = scene.customers().await;
    let booked = scene.book(aki, &[1, 2]).await.unwrap();

    let fewer = scene.cancel(aki, &booked, Which::One(booked.tickets[0].id)).await.unwrap();
    let description = format!(r"Booking {}\nStalls\, row A\, seat 2", booked.reference);
    assert_eq!(property(&fewer, "DESCRIPTION"), description);
    assert_eq!(property(&fewer, "STATUS"), "CONFIRMED");

    scene.sql("update booking set created_at = created_at - interval '1 minute'").await;
    let none = scene.cancel(aki, &booked, Which::All).await.unwrap();
    let [before, after] = [&fewer, &none].map(|booking| property(booking, "SEQUENCE").parse::<u32>().unwrap());
    assert!(after > before, "{before}, then {after}");
    assert_eq!(property(&none, "STATUS"), "CANCELLED");
    assert_eq!(property(&none, "UID"), property(&booked, "UID"));
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_file_is_in_its_readers_language(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let title =
        Translated { text: "The Tempest".into(), translations: [("ja".into(), "テンペスト".into())].into() };
    show::edit(&scene.db, scene.operator, scene.performance.show_id, None, &show::Words::titled(title)).await.unwrap();
    let booking = scene.sell("Ben", &[1]).await.unwrap();

    let file = booking.calendar(Language::find("ja").unwrap()).replace("\r\n ", "");

    assert!(file.contains("SUMMARY:テンペスト"), "{file}");
    assert!(file.contains(&format!(r"予約番号 {}\nStalls A列 1番", booking.reference)), "{file}");
    scene.finish().await;
}
