//! `zaseki backup` and `zaseki restore`.

use std::{fs, os::unix::fs::PermissionsExt};

use sqlx::PgPool;
use tempfile::TempDir;

use crate::{
    process::{complaint, program},
    season::Season,
    site::Site,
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

    aki.at(&site.add_app()).order(season.order(&[0])).await.expect(409);
    assert_eq!(site.count("performance where status = 'paused'").await, 1);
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
