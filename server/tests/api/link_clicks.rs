//! Counting clicks, from the apps through the queue to the totals.

use futures::future::join_all;
use reqwest::Method;
use sqlx::PgPool;

use crate::{
    mailbox::Mailbox,
    process::until,
    shortener::TARGET,
    site::Site,
    visitor::{Answer, Visitor},
};

const BROWSER: &str = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

async fn click(app: &Visitor, times: usize) {
    let person = app.with("user-agent", BROWSER);
    join_all((0..times).map(|_| person.follow("tour"))).await;
}

/// The clicks on /tour by people and by bots, once a worker has emptied the queue.
async fn totals(site: &Site) -> (i64, i64) {
    let _worker = site.worker(&Mailbox::down());
    let length = format!("XLEN clicks:{}", site.id().await);
    until("the queue is empty", async || (site.kv.ask(&length) == ":0").then_some(())).await;
    let select = sqlx::query_as(
        "select coalesce(sum(clicks) filter (where device <> 'bot'), 0)::bigint,
                coalesce(sum(clicks) filter (where device = 'bot'), 0)::bigint
         from link_click where code = 'tour'",
    );
    select.fetch_one(&site.db).await.unwrap()
}

#[sqlx::test(migrations = "../migrations")]
async fn totals_are_exact_after_a_graceful_stop_and_after_a_second_delivery(db: PgPool) {
    let mut site = Site::start(db).await;
    let (second, operator) = (Visitor::new(&site.add_app()), site.staff("operator").await);
    operator.alias("tour").await;

    futures::join!(click(&site.guest, 70), click(&second, 53));
    site.stop_apps().await;

    let queue = format!("clicks:{}", site.id().await);
    assert_eq!(site.kv.ask(&format!("COPY {queue} again")), ":1");
    assert_eq!(totals(&site).await, (123, 0));
    assert_eq!(site.kv.ask(&format!("RENAME again {queue}")), "+OK");
    assert_eq!(totals(&site).await, (123, 0));
    assert_eq!(operator.at(&site.add_app()).link("tour").await["clicks"], 123);
}

#[sqlx::test(migrations = "../migrations")]
async fn head_and_chat_previews_are_redirected_but_not_counted_as_people(db: PgPool) {
    let mut site = Site::start(db).await;
    let operator = site.staff("operator").await;
    operator.alias("tour").await;
    let person = site.guest.with("user-agent", BROWSER);

    let head = Answer::to(person.request(Method::HEAD, "/tour")).await.expect(302);
    assert_eq!(head.header("location"), TARGET);
    person.with("sec-purpose", "prefetch").follow("tour").await;
    for chat in [
        "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)",
        "facebookexternalhit/1.1;line-poker/1.0",
        "WhatsApp/2.23.20.0",
        "Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)",
        "TelegramBot (like TwitterBot)",
    ] {
        assert_eq!(site.guest.with("user-agent", chat).follow("tour").await, TARGET);
    }
    person.get("/tour+").await.expect(200);
    person.with("referer", "https://www.news.example/story?id=7").follow("Tour").await;
    site.stop_apps().await;

    assert_eq!(totals(&site).await, (1, 7));
    let operator = operator.at(&site.add_app());
    assert_eq!(operator.link("tour").await["clicks"], 1);
    operator.get("/links/tour/manage").await.expect(200).says("news.example");
}

#[sqlx::test(migrations = "../migrations")]
async fn nothing_is_counted_while_counting_is_off(db: PgPool) {
    let mut site = Site::start(db).await;
    let admin = site.staff("admin").await.at(&site.add_app());
    admin.alias("tour").await;

    for (share, clicks) in [("0", 20), ("100", 3)] {
        admin.switch("click_counting", share, &site.guest).await;
        click(&site.guest, clicks).await;
    }
    site.stop_apps().await;

    assert_eq!(totals(&site).await, (3, 0));
}

#[sqlx::test(migrations = "../migrations")]
async fn clicks_made_while_kv_is_down_are_counted_when_it_returns(db: PgPool) {
    let mut site = Site::start(db).await;
    site.staff("operator").await.alias("tour").await;
    site.kv.kill();
    click(&site.guest, 10).await;

    site.kv.restart().await;

    let queue = format!("EXISTS clicks:{}", site.id().await);
    until("a batch arrives", async || (site.kv.ask(&queue) == ":1").then_some(())).await;
    site.stop_apps().await;
    assert_eq!(totals(&site).await, (10, 0));
}
