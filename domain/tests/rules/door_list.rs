//! The door list as staff read it, on paper and in Excel.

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
    let csv = String::from_utf8(by_name(&scene).await.csv().unwrap()).unwrap();
    let phones: Vec<_> = csv.lines().map(|line| line.split(',').nth(7).unwrap()).collect();
    assert_eq!(phones, ["phone", "'09000000123", "'819000000123", "090-0000-0123", "'=1+1"]);
    scene.finish().await;
}
