//! Moving a site's links from PostgreSQL to Cassandra.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use base::{Error, hall_time::TimeZone, idempotency_key::IdempotencyKey};
use links::{
    Changes, Link, NewLink, Status,
    clicks::Counter,
    gate::Approach,
    store::{
        SetUpError,
        cassandra::Cassandra,
        moving::{self, Progress},
    },
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use tokio::sync::Notify;

use crate::{
    keyspace::Keyspace,
    scene::{E, Scene, all_in, caller, code, follow_changes},
    transfer::many,
};

const BROWSER: &str = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Firefox/140.0";

/// Its own app knows nothing of Cassandra.
async fn site(options: PgConnectOptions, links: usize) -> (Scene, Keyspace, Cassandra) {
    let (scene, keyspace) = (Scene::on(options, None).await, Keyspace::take().await);
    scene.import(scene.admin, many(links)).await.unwrap();
    let cassandra = moving::prepare(&scene.db, &keyspace.address()).await.unwrap();
    (scene, keyspace, cassandra)
}

/// Returns once the first thousand links are copied, as if the command had been killed.
async fn begin(scene: &Scene, to: &Cassandra) {
    let has_begun = Notify::new();
    tokio::select! {
        ended = moving::run(&scene.db, to, |_| has_begun.notify_one()) => panic!("{ended:?}"),
        () = has_begun.notified() => {}
    }
    let locks = "pg_locks where locktype = 'advisory' and database = (select oid from pg_database where datname = current_database())";
    crate::valkey::until(async || scene.count(locks).await == 0).await;
}

#[sqlx::test(migrations = "../../migrations")]
#[ignore = "needs Cassandra"]
async fn an_app_that_writes_throughout_the_move_loses_nothing_and_is_never_refused(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, keyspace, cassandra) = site(options, 1_100).await;
    let (app, is_over, admin) =
        (scene.valkey.app(&scene.db, Some(&keyspace)).await, AtomicBool::new(false), caller(Some(scene.admin)));
    let capped = NewLink { url: E, alias: "capped", max_visits: Some(1_000_000), ..NewLink::default() };
    let (capped, edited) = (app.shorten(&scene.limiter, admin, None, &capped).await.unwrap().link.code, code("link0"));
    let (mut made, new) = (Vec::new(), NewLink { url: E, ..NewLink::default() });
    let writing = async {
        let mut is_last = false;
        while !std::mem::replace(&mut is_last, is_over.load(Relaxed)) {
            let (key, title, counter) = (IdempotencyKey::generate(), made.len().to_string(), Counter::default());
            made.push((app.shorten(&scene.limiter, admin, Some(&key), &new).await.unwrap().link.code, key));
            app.edit(scene.admin, &edited, &Changes { title: Some(&title), ..Changes::default() }).await.unwrap();
            app.approach(&scene.limiter, admin, &capped, None, Approach::Following).await.unwrap();
            counter.count(&edited, "", BROWSER);
            app.add_clicks(&counter.cut().unwrap(), TimeZone::UTC).await.unwrap();
        }
    };
    let moving = async {
        moving::run(&scene.db, &cassandra, |_| ()).await.unwrap();
        is_over.store(true, Relaxed);
    };
    tokio::join!(writing, moving);

    let (rounds, left_behind) = (made.len() as i64, scene.count("link").await);
    assert!((1_103..1_101 + rounds).contains(&left_behind), "links were made before the end and after it");
    assert_eq!(all_in(&app).await.len(), 1_101 + made.len());
    let (edited, capped) = (app.get(scene.admin, &edited).await.unwrap(), app.get(scene.admin, &capped).await.unwrap());
    assert_eq!((edited.version, edited.clicks, capped.visits_used), (1 + rounds, 7 + rounds, rounds));
    for (code, key) in made {
        let again = app.shorten(&scene.limiter, admin, Some(&key), &new).await.unwrap();
        assert_eq!((again.replayed, again.link.code), (true, code));
    }
}

#[sqlx::test(migrations = "../../migrations")]
#[ignore = "needs Cassandra"]
async fn a_move_goes_on_where_it_was_and_mends_what_is_missing(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, keyspace, cassandra) = site(options, 1_100).await;
    scene.import(scene.owner, format!("code,url,tags,status\nTour,{E}/1,春,disabled\ntour,{E}/2,,")).await.unwrap();
    begin(&scene, &cassandra).await;
    let damage = format!("delete from {}.link where code = 'link0'", keyspace.name());
    keyspace.session.query_unpaged(damage, ()).await.unwrap();
    scene.set_status(scene.admin, "link1", Status::Malicious).await.unwrap();
    let (before, mut told): (Vec<Link>, _) = (scene.all_links().await, Vec::new());

    moving::run(&scene.db, &cassandra, |progress| told.push(progress)).await.unwrap();

    assert_eq!(told[..3], [Progress::Copying(102), Progress::Comparing(1_000), Progress::Comparing(1_102)]);
    assert_eq!(all_in(&scene.valkey.app(&scene.db, Some(&keyspace)).await).await, before);
    assert!(matches!(scene.shorten("late", E).await, Err(Error::Unavailable(_))));
    assert!(!moving::cancel(&scene.db).await.unwrap());
}

#[sqlx::test(migrations = "../../migrations")]
#[ignore = "needs Cassandra"]
async fn a_disable_from_before_the_move_still_overrules_the_caches(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, keyspace, cassandra) = site(options, 1).await;
    let (app, link) = (scene.valkey.app(&scene.db, Some(&keyspace)).await.resolver, code("link0"));
    app.resolve(&link).await.unwrap();
    scene.set_status(scene.admin, "link0", Status::Disabled).await.unwrap();

    moving::run(&scene.db, &cassandra, |_| ()).await.unwrap();
    follow_changes(&app).await;

    assert_eq!(app.resolve(&link).await.unwrap().unwrap().status, Status::Disabled);
}

#[sqlx::test(migrations = "../../migrations")]
#[ignore = "needs Cassandra"]
async fn only_one_move_runs_and_one_that_is_given_up_leaves_no_work_behind(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, _keyspace, cassandra) = site(options, 1_001).await;
    tokio::select! {
        biased;
        () = begin(&scene, &cassandra) => panic!("the other was not refused"),
        other = async {
            crate::valkey::until(async || scene.count("pg_trigger where tgname = 'moving'").await > 0).await;
            moving::run(&scene.db, &cassandra, |_| ()).await
        } => assert!(matches!(other, Err(SetUpError::MoveIsRunning))),
    }

    crate::valkey::until(async || moving::cancel(&scene.db).await.is_ok_and(|was_open| was_open)).await;

    scene.shorten("tour", E).await.unwrap();
    assert_eq!(scene.count("link_to_move").await, 0);
}
