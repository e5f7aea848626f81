//! The caches, and the kill switch that overrules them. Each resolver stands for one app.

use fred::prelude::KeysInterface;
use links::{Resolver, Status, store};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::{
    scene::{E, Scene, code, follow_changes, pool},
    valkey::until,
};

const TOUR_IN_L2: &str = "link:00000000-0000-0000-0000-000000000000:tour";

async fn status(app: &Resolver) -> Option<Status> {
    app.resolve(&code("tour")).await.unwrap().map(|redirect| redirect.status)
}

async fn in_l2(scene: &Scene) -> String {
    scene.valkey.client.get(TOUR_IN_L2).await.unwrap()
}

/// Runs `meanwhile` after an app has read the active link from the database, and before it has the answer.
async fn load_slowly(scene: &Scene, meanwhile: impl AsyncFnOnce(&Resolver)) -> Option<Status> {
    scene.shorten("tour", E).await.unwrap();
    scene.valkey.flush().await;
    scene
        .sql(
            "create schema slow;
             create view slow.link as select * from link where pg_advisory_xact_lock_shared(1)::text = ''",
        )
        .await;
    let options = (*scene.db.connect_options()).clone().options([("search_path", "slow,public")]);
    let app = scene.valkey.resolver(scene.links.stores.with_pool(pool(options))).await;
    let mut gate = scene.db.begin().await.unwrap();
    sqlx::query("select pg_advisory_xact_lock(1)").execute(&mut *gate).await.unwrap();

    let interfere = async {
        let waiting = "pg_stat_activity where datname = current_database() and wait_event = 'advisory'";
        until(async || scene.count(waiting).await == 1).await;
        meanwhile(&app).await;
        gate.commit().await.unwrap();
    };
    tokio::join!(status(&app), interfere).0
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_slow_load_cannot_undo_a_disable_even_if_the_cache_has_lost_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::on(options, None).await;
    let answer = load_slowly(&scene, async |app| {
        scene.set_status(scene.owner, "tour", Status::Disabled).await.unwrap();
        scene.valkey.flush().await;
        follow_changes(app).await;
    });

    assert_eq!(answer.await, Some(Status::Disabled));
    assert_eq!(status(&scene.links.resolver).await, Some(Status::Disabled));
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_slow_load_does_not_overwrite_a_newer_copy_in_the_shared_cache(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::on(options, None).await;
    let answer = load_slowly(&scene, async |_| {
        scene.set_status(scene.owner, "tour", Status::Disabled).await.unwrap();
    });

    assert_eq!(answer.await, Some(Status::Active));
    assert!(in_l2(&scene).await.contains("disabled"));
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_stale_shared_copy_is_not_believed_even_by_an_app_that_starts_later(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();
    let (stale, earlier) = (in_l2(&scene).await, scene.resolver().await);
    assert_eq!(status(&earlier).await, Some(Status::Active));

    scene.set_status(scene.owner, "tour", Status::Disabled).await.unwrap();
    store::sweep_up(&scene.db).await.unwrap();
    follow_changes(&earlier).await;

    for app in [&scene.links.resolver, &earlier, &scene.resolver().await] {
        let () = scene.valkey.client.set(TOUR_IN_L2, &stale, None, None, false).await.unwrap();
        assert_eq!(status(app).await, Some(Status::Disabled));
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_change_that_commits_after_a_later_one_is_still_followed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::on(options, None).await;
    scene.shorten("tour", E).await.unwrap();
    let app = &scene.links.resolver;
    assert_eq!(status(app).await, Some(Status::Active));
    let mut slow = scene.db.begin().await.unwrap();
    let disable = "update link set status = 'disabled', version = 2;
                   insert into link_change (code, version) values ('tour', 2)";
    sqlx::raw_sql(disable).execute(&mut *slow).await.unwrap();

    scene.shorten("later", E).await.unwrap();
    follow_changes(app).await;
    slow.commit().await.unwrap();
    follow_changes(app).await;

    assert_eq!(status(app).await, Some(Status::Disabled));
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_miss_is_cached_until_the_alias_is_made(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let other = scene.resolver().await;
    assert_eq!((status(&other).await, status(&scene.links.resolver).await), (None, None));
    assert_eq!(in_l2(&scene).await, "0 null");

    scene.shorten("tour", E).await.unwrap();

    assert_eq!(status(&scene.links.resolver).await, Some(Status::Active));
    follow_changes(&other).await;
    assert_eq!(status(&other).await, Some(Status::Active));
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_shared_copy_lasts_an_hour_at_most(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();

    let seconds: i64 = scene.valkey.client.ttl(TOUR_IN_L2).await.unwrap();
    assert!((1..=3600).contains(&seconds), "{seconds}");
}

#[sqlx::test(migrations = "../../migrations")]
async fn links_are_made_followed_and_disabled_with_the_cache_down(_: PgPoolOptions, options: PgConnectOptions) {
    let mut scene = Scene::new(options).await;
    let other = scene.resolver().await;
    scene.valkey.kill();

    scene.shorten("tour", E).await.unwrap();
    assert_eq!(status(&other).await, Some(Status::Active));
    scene.set_status(scene.owner, "tour", Status::Disabled).await.unwrap();
    follow_changes(&other).await;

    assert_eq!(status(&other).await, Some(Status::Disabled));
}
