//! The door list as staff read it, on paper and in Excel.

use base::messages::Language;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use ticketing::{
    box_office::Contact,
    reports::{DoorList, DoorOrder},
};

use crate::{scene::Scene, staff_scene::contact};

async fn by_name(scene: &Scene) -> DoorList {
    DoorList::of(&scene.db, scene.operator, scene.performance.id, DoorOrder::Name).await.unwrap()
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_accent_or_a_kind_of_kana_does_not_move_a_name(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for (seat, name) in (1..).zip(["Zed", "うえだ", "Émile", "イトウ", "Fay", "あべ"]) {
        scene.sell(name, &[seat]).await.unwrap();
    }
    let list = by_name(&scene).await;
    let names: Vec<_> = list.lines().map(|(booking, _)| booking.name.as_str()).collect();
    assert_eq!(names, ["Émile", "Fay", "Zed", "あべ", "イトウ", "うえだ"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_phone_number_that_excel_would_shorten_is_written_as_text(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for (seat, phone) in (1..).zip(["09000000123", "819000000123", "090-0000-0123", "=1+1"]) {
        scene.sell_to(Contact { phone, ..contact(&format!("Guest {seat}"), "") }, &[seat]).await.unwrap();
    }
    let csv = String::from_utf8(by_name(&scene).await.csv(Language::english()).unwrap()).unwrap();
    let phones: Vec<_> = csv.lines().map(|line| line.split(',').nth(7).unwrap()).collect();
    assert_eq!(phones, ["phone", "'09000000123", "'819000000123", "090-0000-0123", "'=1+1"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_name_is_sorted_by_its_reading_and_the_family_name_first(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let guests =
        [("森田 愛", "モリタ アイ"), ("渡辺", "わたなべ"), ("森 雪", "ﾓﾘ ﾕｷ"), ("さとう", ""), ("東", "あずま")];
    for (seat, (name, reading)) in (1..).zip(guests) {
        scene.sell_to(Contact { reading, ..contact(name, "") }, &[seat]).await.unwrap();
    }
    let list = by_name(&scene).await;
    let names: Vec<_> = list.lines().map(|(booking, _)| booking.name.as_str()).collect();
    assert_eq!(names, ["東", "さとう", "森 雪", "森田 愛", "渡辺"]);
    scene.finish().await;
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_headings_follow_the_language_and_new_columns_come_last(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let booking = scene.sell_to(Contact { reading: "あずま", ..contact("東", "") }, &[1]).await.unwrap();

    let csv = String::from_utf8(by_name(&scene).await.csv(Language::find("ja").unwrap()).unwrap()).unwrap();

    assert_eq!(
        csv.lines().collect::<Vec<_>>(),
        [
            "\u{feff}氏名,エリア,列,座席番号,席種,料金,予約番号,電話番号,メールアドレス,メモ,入場日時,フリガナ,入金額,未収額,券種,券種の注意事項,回答",
            &format!("東,Stalls,A,1,S,6000,{},,,,,アズマ,0,6000,一般,,", booking.reference),
        ]
    );
    scene.finish().await;
}
