//! A bad setting stops the start, and the complaint names its cause. An admin sets the site's language.

use sqlx::PgPool;

use crate::{
    mailbox::Mailbox,
    process::{Process, until},
    site::Site,
};

#[sqlx::test(migrations = "../migrations")]
async fn a_bad_value_stops_the_start_and_is_named_by_its_variable(db: PgPool) {
    let mut site = Site::start(db).await;
    site.set("ZASEKI_LISTEN", "127.0.0.1:0");
    site.set("SMTP_URL", &Mailbox::down().smtp_url());

    for (command, setting, value) in [
        ("serve", "DATABASE_URL", "nonsense"),
        ("serve", "REDIS_URL", "nonsense"),
        ("serve", "ZASEKI_CACHE_URL", "nonsense"),
        ("serve", "ZASEKI_PUBLIC_URL", "https://tickets.example/shop"),
        ("serve", "ZASEKI_LINK_URL", "links.example"),
        ("serve", "ZASEKI_LISTEN", "3000"),
        ("serve", "ZASEKI_LISTEN", site.guest.url.trim_start_matches("http://")),
        ("serve", "ZASEKI_DATABASE_CONNECTIONS", "0"),
        ("serve", "ZASEKI_TRUSTED_PROXIES", "127.0.0.1,lb"),
        ("serve", "ZASEKI_RATE_SCALE", "NaN"),
        ("worker", "REDIS_URL", "nonsense"),
        ("worker", "SMTP_URL", "nonsense"),
        ("worker", "ZASEKI_MAIL_FROM", "tickets"),
    ] {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut process =
            Process(site.command(command).env(setting, value).stderr(log.reopen().unwrap()).spawn().unwrap());

        let status =
            until(&format!("{setting}={value} has stopped {command}"), async || process.0.try_wait().unwrap()).await;

        let complaint = std::fs::read_to_string(&log).unwrap();
        assert!(!status.success() && complaint.contains(setting), "{setting}={value}: {complaint}");
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn the_sites_language_is_for_those_who_state_none(db: PgPool) {
    let site = Site::start(db).await;
    let settings = site.staff("admin").await.form("/admin/settings", "Currency").await;

    settings.clone().set("language", "tlh").send().await.expect(422).says("Give one of these languages");
    assert_eq!(settings.clone().set("language", "en").send().await.flash().unwrap().0, "Info");
    assert_eq!(settings.set("language", "ja").send().await.flash().unwrap().1, "保存しました。");

    let is_japanese = async || site.guest.get("/").await.text.contains("<h1>公演一覧").then_some(());
    until("the site is in Japanese", is_japanese).await;
    site.guest.with("accept-language", "en-GB").get("/").await.says("<h1>What’s on");
}

#[sqlx::test(migrations = "../migrations")]
async fn check_says_when_its_database_holds_no_site_and_gives_any_other_cause_once(db: PgPool) {
    let site = Site::start(db).await;
    let complaint = || String::from_utf8(site.command("check").output().unwrap().stderr).unwrap();

    site.customer("aki").await;
    site.sql("alter table ticket rename to lost").await;
    assert_eq!(complaint().matches(r#"relation "ticket" does not exist"#).count(), 1, "{}", complaint());
    site.sql("drop schema public cascade").await;
    assert_eq!(complaint(), "error: the database in DATABASE_URL holds no site\n");
}
