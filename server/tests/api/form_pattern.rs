//! What all forms share: the message after one, the way back from a refusal, the draft, and the repeated answer.

use sqlx::PgPool;

use crate::{
    browser::{Browser, path_of},
    process::until,
    season::Season,
    site::{PASSWORD, Site},
};

const NEW_SHOW: &str = "/admin/shows/new";

#[sqlx::test(migrations = "../migrations")]
async fn a_message_shows_once_and_no_address_can_produce_one(db: PgPool) {
    let site = Site::start(db).await;
    let mut admin = Browser::of(&site.staff("admin").await);
    let form = admin.open("/admin/settings").await.fill("/admin/settings", "name=Globe").unwrap();

    let saved = admin.send(&form).await;

    assert_eq!((&*saved.address, saved.said("good")), ("/admin/settings", vec!["Saved.".to_owned()]));
    for query in ["", "?done=Saved", "?tone=Good&text=Saved", "?zaseki_flash=tone%3DGood%26text%3DSaved"] {
        assert_eq!(admin.open(&format!("/admin/settings{query}")).await.notices(), [], "{query}");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_refusal_stands_on_the_page_that_the_button_was_on(db: PgPool) {
    let site = Site::start(db).await;
    let season = Season::open(&site.staff("operator").await, 2).await;
    let (mut operator, page) = (Browser::of(&season.operator), season.admin("?from=here"));
    let pause = operator.open(&page).await.fill(&season.admin("/status"), "status=paused").unwrap();
    season.set_status("draft").await;

    let refused = operator.send(&pause).await;

    assert_eq!((&refused.address, refused.said("bad").len()), (&page, 1));
    assert_eq!(site.count("performance where status = 'draft'").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_draft_keeps_no_password(db: PgPool) {
    let site = Site::start(db).await;
    let mut aki = Browser::of(&site.customer("aki").await);
    let typed = format!("current_password={PASSWORD}&password=new-{PASSWORD}");
    let form = aki.open("/account").await.fill("/account", &typed).unwrap();
    aki.visitor().delete("/api/v1/session").await.expect(204);

    assert_eq!(path_of(&aki.send(&form).await.address), "/auth/sign-in");

    let keys = site.kv.ask("KEYS draft:*");
    let draft = site.kv.ask(&format!("GET {}", keys.lines().last().unwrap()));
    assert!(draft.contains("once=") && !draft.contains(PASSWORD), "{draft}");
}

#[sqlx::test(migrations = "../migrations")]
async fn an_answer_is_repeated_only_to_the_session_that_was_given_it(db: PgPool) {
    let site = Site::start(db).await;
    let mut operator = Browser::of(&site.staff("operator").await);
    let form = operator.open(NEW_SHOW).await.fill(NEW_SHOW, "title=Lear").unwrap();
    let made = operator.send(&form).await;

    assert_eq!(Browser::of(&site.customer("aki").await).send(&form).await.answer.status, 403);
    assert_eq!(path_of(&Browser::of(&site.guest).send(&form).await.address), "/auth/sign-in");
    let again = operator.send(&form).await;
    assert_eq!((again.notices(), again.address), (made.notices(), made.address));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_form_whose_connection_drops_while_it_is_being_saved_is_saved_once(db: PgPool) {
    let site = Site::start(db).await;
    let mut operator = Browser::of(&site.staff("operator").await);
    let form = operator.open(NEW_SHOW).await.fill(NEW_SHOW, "title=Lear").unwrap();
    let mut delay = site.db.begin().await.unwrap();
    sqlx::raw_sql("lock table show in share mode").execute(&mut *delay).await.unwrap();

    let sending = tokio::spawn(operator.request(&form).send());
    let waiting = "pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    until("the form is being saved", async || (site.count(waiting).await > 0).then_some(())).await;
    sending.abort();
    assert!(sending.await.is_err());
    delay.rollback().await.unwrap();
    let page = operator.send(&form).await;

    assert_eq!((page.said("good").len(), site.count("show").await), (1, 1), "{page}");
}
