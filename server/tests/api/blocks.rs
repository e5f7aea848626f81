//! A blocked seat goes on sale only when staff have released it from each of its blocks.

use serde_json::json;
use sqlx::PgPool;

use crate::{season::Season, site::Site, visitor::Answer};

impl Season {
    /// `how` may say "run" and "release".
    async fn blocks(&self, position: usize, name: &str, how: &str) -> Answer {
        let form = self.operator.form(&self.admin("/blocks"), "Name of the block").await;
        let form = form.add("seat[]", self.seats[position]).set("name", name);
        let form = if how.contains("run") { form.set("whole_run", "yes") } else { form };
        if how.contains("release") { form.set("do", "release") } else { form }.send().await
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_blocked_seat_that_is_sold_and_then_cancelled_is_blocked_again(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    season.blocks(1, "house", "").await.redirect();
    let page = season.sell(1, &[("even_if_blocked", "yes")]).await;
    let ticket = season.operator.get(&page).await.input("ticket");

    season.operator.submit(&format!("{page}/cancel"), &[("ticket", &ticket)]).await.redirect();

    assert_eq!(season.seats("status").await[1], "blocked");
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn blocking_and_releasing_count_only_the_seats_that_changed(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let form = season.operator.form(&season.admin("/blocks"), "Name of the block").await;
    season.blocks(1, "house", "").await.redirect();

    let both = form.add("seat[]", season.seats[1]).add("seat[]", season.seats[2]).send().await;

    assert_eq!(both.flash(), Some(("Good".into(), "Blocked 1 seat.".into())));
    for (how, tone, text) in [
        ("", "Info", "Nothing was changed: these seats are in that block already."),
        ("run", "Good", "Blocked 1 seat for the run."),
        ("release", "Good", "Released 1 seat from that block."),
        ("release", "Info", "Nothing was changed: these seats are not blocked."),
        ("run release", "Good", "Released 1 seat from that block for the run."),
    ] {
        assert_eq!(season.blocks(1, "house", how).await.flash(), Some((tone.into(), text.into())));
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn releasing_one_block_leaves_a_seat_in_its_other(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    let filmed = season.on(json!({})).await;
    season.blocks(1, "house", "run").await.redirect();
    filmed.blocks(1, "camera", "").await.redirect();

    season.blocks(1, "house", "run release").await.redirect();

    assert_eq!([&season.seats("status").await[1], &filmed.seats("status").await[1]], ["free", "blocked"]);
    filmed.blocks(1, "house", "release").await.expect(422).says("camera");
    filmed.blocks(1, "camera", "release").await.redirect();
    assert_eq!(filmed.seats("status").await[1], "free");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_date_that_is_added_to_a_run_has_its_blocks_and_not_those_of_one_date(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::priced(&site.staff("operator").await).await;
    season.blocks(1, "house", "run").await.redirect();
    season.blocks(2, "camera", "").await.redirect();

    assert_eq!(season.on(json!({})).await.seats("status").await, ["free", "blocked", "free", "free"]);
    season.blocks(1, "house", "run release").await.redirect();
    assert_eq!(season.on(json!({})).await.seats("status").await, ["free"; 4]);
}
