//! `zaseki backup` and `zaseki restore`.

use std::{fs, os::unix::fs::PermissionsExt};

use accounts::{SignUp, api_token, staff};
use sqlx::PgPool;
use tempfile::TempDir;
use url::Url;

use crate::{
    areas::club,
    paying_scene::scene,
    process::{complaint, program},
    season::Season,
    site::{PASSWORD, Site},
    visitor::text,
};

#[sqlx::test(migrations = "../migrations")]
async fn restore_replaces_a_used_site_only_when_asked_and_only_from_a_whole_file(db: PgPool) {
    let (mut site, folder) = (Site::start(db).await, TempDir::new().unwrap());
    let (file, damaged) = (folder.path().join("whole"), folder.path().join("cut-short"));
    let (season, aki) = (Season::open(&site.staff("operator").await, 2).await, site.token_holder().await);
    let kept = season.book(&aki, &[0]).await;
    assert!(site.command("backup").arg(&file).output().unwrap().status.success());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let lost = season.book(&aki, &[1]).await;
    let (before, whole) = (site.contents().await, fs::read(&file).unwrap());

    assert!(complaint(site.command("restore").arg(&file)).contains("--replace"));
    for length in [0, whole.len() / 2, whole.len() - 100] {
        fs::write(&damaged, &whole[..length]).unwrap();
        assert!(complaint(site.command("restore").arg(&damaged).arg("--replace")).contains("cannot read"));
    }
    assert_eq!(site.contents().await, before);

    let restored = site.command("restore").arg(&file).args(["--replace", "--keep-selling"]).output().unwrap();
    assert!(restored.status.success(), "{restored:?}");
    site.until_apps_end().await;
    let aki = aki.at(&site.add_app());
    assert_eq!(aki.get(&format!("/api/v1/bookings/{}", text(&kept["id"]))).await.expect(200).json(), kept);
    assert_ne!(season.book(&aki, &[1]).await["reference"], lost["reference"]);
    assert_eq!(site.check().0, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_seat_that_was_sold_after_the_backup_does_not_go_on_sale_again(db: PgPool) {
    let (mut site, folder) = (Site::start(db).await, TempDir::new().unwrap());
    let (file, operator) = (folder.path().join("backup"), site.staff("operator").await);
    let (season, aki) = (Season::open(&operator, 1).await, site.token_holder().await);
    assert!(site.command("backup").arg(&file).output().unwrap().status.success());
    season.book(&aki, &[0]).await;

    let restored = site.command("restore").arg(&file).arg("--replace").output().unwrap();
    assert!(restored.status.success(), "{restored:?}");
    site.until_apps_end().await;

    let url = site.add_app();
    site.token_holder().await.at(&url).order(season.order(&[0])).await.expect(409);
    assert_eq!(site.count("performance where status = 'paused' and paused_at is not null").await, 1);
    assert!(String::from_utf8(restored.stdout).unwrap().contains("paused"));
}

#[sqlx::test(migrations = "../migrations")]
async fn an_archive_in_pg_dumps_custom_format_is_restored_too(db: PgPool) {
    let (site, folder) = (Site::start(db).await, TempDir::new().unwrap());
    let (file, backup) = (folder.path().join("archive"), site.command("backup"));
    let url = backup.get_envs().find_map(|(name, value)| value.filter(|_| name == "DATABASE_URL")).unwrap();
    site.customer("aki").await;
    assert!(program("pg_dump").args(["--format=custom", "--file"]).arg(&file).arg(url).status().unwrap().success());
    site.customer("ben").await;

    let restored = site.command("restore").arg(&file).arg("--replace").output().unwrap();

    assert!(restored.status.success(), "{restored:?}");
    assert_eq!(site.count("account where email is not null").await, 1);
}

/// Backs up, runs `since`, and restores. Returns the URL of a new app.
async fn go_back(site: &mut Site, since: &'static str, flags: &[&str]) -> String {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("backup");
    assert!(site.command("backup").arg(&file).output().unwrap().status.success());
    site.sql(since).await;
    let restored = site.command("restore").arg(&file).arg("--replace").args(flags).output().unwrap();
    assert!(restored.status.success(), "{restored:?}");
    site.until_apps_end().await;
    site.add_app()
}

#[sqlx::test(migrations = "../migrations")]
async fn a_date_whose_sale_has_not_opened_is_paused_too_and_skips_entry_numbers(db: PgPool) {
    let mut site = Site::start(db).await;
    club(&site.staff("operator").await, 3).await;
    site.sql("update performance set sale_opens_at = starts_at - interval '1 minute', version = 7").await;

    go_back(&mut site, "", &[]).await;

    assert_eq!(site.count("performance where status = 'paused' and version = 8").await, 2);
    assert_eq!(site.count("entry_counter where area = 'Floor' and last_number = 1000").await, 2);
}

#[sqlx::test(migrations = "../migrations")]
async fn what_was_revoked_after_the_backup_does_not_work_again(db: PgPool) {
    let mut site = Site::start(db).await;
    let (aki, program) = (site.customer("aki").await, site.token_holder().await);
    site.sql("insert into link_token select id::text::bytea, 'reset_password', id, 'infinity' from account").await;
    aki.get("/api/v1/bookings").await.expect(200);

    let revoke = "delete from api_token; delete from link_token; update account set session_generation = 1";
    let url = go_back(&mut site, revoke, &[]).await;

    aki.at(&url).get("/api/v1/bookings").await.expect(401);
    program.at(&url).get("/api/v1/bookings").await.expect(401);
    assert_eq!(site.count("link_token where account_id is not null").await, 0);
    assert!(accounts::sign_in(&site.db, "aki@example.com", PASSWORD).await.is_ok());
}

#[sqlx::test(migrations = "../migrations")]
async fn a_trials_token_and_demo_accounts_do_not_open_a_server(db: PgPool) {
    let mut site = Site::start(db).await;
    let automation = api_token::install_for_automation(&site.db, "the-trials-token").await.unwrap();
    let details = SignUp { name: "Renamed", email: "admin@example.com", password: PASSWORD };
    staff::appoint(&site.db, automation, details, automation.role).await.unwrap();
    let (admin, operator) = (site.sign_in("admin").await, site.staff("operator").await);

    let url = go_back(&mut site, "", &["--keep-selling"]).await;

    site.printed("Create the first admin at ");
    assert!(api_token::authenticate(&site.db, "the-trials-token").await.unwrap().is_none());
    assert!(accounts::sign_in(&site.db, "admin@example.com", PASSWORD).await.is_err());
    admin.at(&url).get("/api/v1/bookings").await.expect(401);
    operator.at(&url).get("/api/v1/bookings").await.expect(200);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_refund_that_was_sent_after_the_backup_is_not_sent_again(db: PgPool) {
    let ((mut site, season, aki), folder) = (scene(db, 2).await, TempDir::new().unwrap());
    let (file, booking) = (folder.path().join("backup"), site.paid_by_card(&season, &aki, &[0, 1]).await);
    let ticket = format!("/api/v1/bookings/{}/tickets/{}", text(&booking["id"]), text(&booking["tickets"][0]["id"]));
    aki.delete(&ticket).await.expect(200);
    let ledger = site.contents().await["ledger"].clone();
    assert!(site.command("backup").arg(&file).output().unwrap().status.success());
    let worker = site.worker_without_mail();
    site.until_there_are(1, "refund where status = 'succeeded'").await;
    drop(worker);
    site.stripe().forget_idempotency_keys();

    let restored = site.command("restore").arg(&file).arg("--replace").output().unwrap();
    assert!(restored.status.success(), "{restored:?}");
    site.until_apps_end().await;
    assert_eq!(site.count("refund where status = 'requested'").await, 1);
    let _worker = site.worker_without_mail();
    site.until_there_are(1, "refund where status = 'succeeded'").await;

    assert_eq!(site.at_stripe(&booking).refunded, 3000);
    assert_eq!(site.contents().await["ledger"], ledger);
    site.assert_sound();
}

#[sqlx::test(migrations = "../migrations")]
async fn what_a_trial_paid_online_is_not_followed_up_on_a_server(db: PgPool) {
    let (mut site, season, aki) = scene(db, 2).await;
    api_token::install_for_automation(&site.db, "the-trials-token").await.unwrap();
    aki.cancel(&site.paid_by_card(&season, &aki, &[0]).await).await;
    season.order_by(&aki, &[1], "card").await;

    go_back(&mut site, "", &[]).await;

    assert_eq!((site.count("checkout").await, site.count("refund where check_at is null").await), (0, 1));
    site.assert_sound();
}

#[sqlx::test(migrations = false)]
async fn a_backup_of_the_released_version_replaces_a_site_and_gets_its_ledger(db: PgPool) {
    crate::upgrade::release(&db).await;
    let (folder, mut url) = (TempDir::new().unwrap(), Url::parse(&std::env::var("DATABASE_URL").unwrap()).unwrap());
    url.set_path(db.connect_options().get_database().unwrap());
    let file = folder.path().join("released");
    let mut dump = program("pg_dump");
    assert!(
        dump.args(["--compress=1", "--no-owner", "--file"]).arg(&file).arg(url.as_str()).status().unwrap().success()
    );
    let site = Site::start(db).await;

    let restored = site.command("restore").arg(&file).arg("--replace").output().unwrap();

    assert!(restored.status.success(), "{restored:?}");
    let tickets = site.count("ticket").await;
    assert!(tickets > 0);
    assert_eq!(site.count("ledger where kind = 'sale'").await, tickets);
}
