//! The desk and the door in both languages, and what the desk asks of a customer.

use sqlx::PgPool;

use crate::{season::Season, site::Site};

#[sqlx::test(migrations = "../migrations")]
async fn the_desk_asks_for_a_reading_only_on_a_japanese_site(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let clerk = season.operator.with("accept-language", "ja");
    let asks = async || clerk.get(&season.admin("/sell")).await.expect(200).text.contains(r#"name="reading""#);
    assert!(!asks().await);

    let settings = site.staff("admin").await.form("/admin/settings", "Currency").await;
    settings.set("language", "ja").send().await.redirect();

    assert!(asks().await);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_reading_is_shown_wherever_staff_look_for_a_name_and_survives_an_edit(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let booking = season.sell(1, &[("name", "山田花子"), ("reading", "ヤマダハナコ")]).await;

    season.operator.form(&booking, "Note for staff").await.set("note", "Has paid").send().await.redirect();

    let door = format!("/door/{}", season.performance);
    for path in [booking, "/admin/bookings".to_owned(), format!("{door}/list"), format!("{door}?q=山田")] {
        season.operator.get(&path).await.expect(200).says("ヤマダハナコ");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_desk_sale_takes_the_language_that_was_chosen_for_it_and_never_the_clerks(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let clerk = season.operator.with("accept-language", "ja");
    let form = clerk.form(&season.admin("/sell"), "この座席を販売する").await;

    form.add("seat[]", season.seats[1]).set("name", "Aki").send().await.redirect();
    season.sell(2, &[("language", "ja")]).await;

    assert_eq!(site.count("booking where name = 'Aki' and language is null").await, 1);
    assert_eq!(site.count("booking where name = 'Cho' and language = 'ja'").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_door_list_gives_seats_and_amounts_in_its_readers_language(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    season.sell(1, &[]).await;
    let door = site.staff("door").await.with("accept-language", "ja");

    let list = door.get(&format!("/door/{}/list", season.performance)).await.expect(200);

    for words in ["来場者リスト", "1列 2番", "9,000円"] {
        list.says(words);
    }
}
