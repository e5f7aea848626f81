//! Several apps, a cache of their own, and what each believes about a link while parts fail.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::{Duration, Instant},
};

use futures::future::join_all;
use nix::sys::{
    resource::{Resource, getrlimit, setrlimit},
    signal::Signal,
};
use serde_json::json;
use sqlx::PgPool;

use crate::{
    process::{PATIENCE, until},
    shortener::TARGET,
    site::Site,
    valkey::{SlowLane, Valkey},
    visitor::Visitor,
};

/// One app so far. The link /tour is in cache under `key`, and in no app's memory.
struct Scene {
    site: Site,
    cache: Valkey,
    operator: Visitor,
    key: String,
}

impl Scene {
    async fn set(db: PgPool) -> Self {
        let cache = Valkey::start().await;
        let site = Site::start_with(db, &[("ZASEKI_CACHE_URL", &cache.url())]).await;
        let (operator, key) = (site.staff("operator").await, format!("link:{}:tour", site.id().await));
        operator.alias("tour").await;
        cache.until_it_holds(&key, "active").await;
        Self { site, cache, operator, key }
    }

    fn add_app(&mut self) -> Visitor {
        Visitor::new(&self.site.add_app())
    }

    async fn disable(&self) {
        self.operator.change("tour", json!({ "status": "disabled" })).await;
    }
}

/// Notes each query of the link table, and slows it so that the misses overlap.
const NOTE_READS: &str = "
    create table link_read (app text);
    create function note_read() returns boolean language sql as $$
        insert into link_read values (current_setting('application_name'));
        select true from pg_sleep(0.5) $$;
    alter table link rename to stored_link;
    create view link as select * from stored_link where (select note_read())";

/// Every request is sent before any answer is read.
fn follow_a_thousand_times_each(apps: &[Visitor]) {
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, most.min(10_240), most).unwrap();
    let hosts = apps.iter().map(|app| app.url.trim_start_matches("http://"));
    let mut streams: Vec<_> =
        hosts.cycle().take(1_000 * apps.len()).map(|host| TcpStream::connect(host).unwrap()).collect();
    for stream in &mut streams {
        stream.write_all(b"GET /tour HTTP/1.1\r\nhost: tickets.example\r\n\r\n").unwrap();
    }
    for mut stream in streams {
        let mut opening = [0; 12];
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.read_exact(&mut opening).unwrap();
        assert_eq!(str::from_utf8(&opening), Ok("HTTP/1.1 302"));
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_thousand_simultaneous_misses_cost_each_app_one_read(db: PgPool) {
    let mut scene = Scene::set(db).await;
    let apps = ["one", "two"].map(|name| {
        scene.site.set("PGAPPNAME", name);
        scene.add_app()
    });
    scene.site.sql(NOTE_READS).await;
    // Or one app's load could spare the other's.
    scene.cache.kill();

    follow_a_thousand_times_each(&apps);

    let reads = sqlx::query_scalar::<_, String>("select app from link_read order by app");
    assert_eq!(reads.fetch_all(&scene.site.db).await.unwrap(), ["one", "two"]);
}

#[sqlx::test(migrations = "../migrations")]
async fn an_edit_reaches_a_busy_app_before_its_own_copy_runs_out(db: PgPool) {
    let mut scene = Scene::set(db).await;
    let (busy, moved) = (scene.add_app(), "https://example.org/");
    let loaded = Instant::now();
    assert_eq!(busy.follow("tour").await, TARGET);
    let hammer = async || {
        while busy.follow("tour").await != moved {
            assert!(loaded.elapsed() < Duration::from_secs(25), "the copy lasts for 30 seconds");
        }
        let seen = Instant::now();
        assert_eq!(busy.follow("tour").await, moved);
        seen
    };
    let edit = async {
        scene.operator.change("tour", json!({ "url": moved })).await;
        Instant::now()
    };

    let (seen, edited) = futures::join!(join_all((0..8).map(|_| hammer())), edit);

    println!("followed after {:?}", seen.into_iter().max().unwrap().duration_since(edited));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_slow_load_cannot_undo_a_disable(db: PgPool) {
    let (scene, lane) = disable_during_a_load(db).await;
    let writes = scene.cache.calls("eval");

    drop(lane);

    until("the write lands", async || (scene.cache.calls("eval") > writes).then_some(())).await;
    assert!(scene.cache.ask(&format!("GET {}", scene.key)).contains("disabled"));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_slow_load_is_not_believed_even_if_cache_has_evicted_the_disable(db: PgPool) {
    let (mut scene, lane) = disable_during_a_load(db).await;
    scene.cache.flush();

    drop(lane);

    scene.cache.until_it_holds(&scene.key, "active").await;
    scene.add_app().get("/tour").await.expect(410);
    scene.site.guest.get("/tour").await.expect(410);
}

/// A second app has read the link as active, and its write to cache is still in the lane.
async fn disable_during_a_load(db: PgPool) -> (Scene, SlowLane) {
    let mut scene = Scene::set(db).await;
    let lane = scene.cache.slow_lane();
    scene.cache.flush();
    scene.site.set("ZASEKI_CACHE_URL", &lane.url);
    let slow = scene.add_app();
    scene.site.set("ZASEKI_CACHE_URL", &scene.cache.url());
    assert_eq!(slow.follow("tour").await, TARGET);
    lane.until_a_write_is_held().await;

    scene.disable().await;
    scene.cache.until_it_holds(&scene.key, "disabled").await;
    (scene, lane)
}

#[sqlx::test(migrations = "../migrations")]
async fn a_disable_made_while_cache_was_frozen_holds_when_it_returns(db: PgPool) {
    let mut scene = Scene::set(db).await;
    let (second, key) = (scene.add_app(), scene.key.clone());
    assert_eq!(second.follow("tour").await, TARGET);
    assert_eq!(scene.cache.ask(&format!("COPY {key} before")), ":1");

    scene.cache.signal(Signal::SIGSTOP);
    scene.disable().await;
    second.until_it_answers("tour", 410).await;
    scene.cache.signal(Signal::SIGCONT);

    // The writes waited in its sockets. After a longer outage they would have been lost.
    until("both writes land", async || (scene.cache.calls("eval") >= 3).then_some(())).await;
    assert_eq!(scene.cache.ask(&format!("RENAME before {key}")), "+OK");
    for app in [scene.add_app(), second, scene.site.guest.clone()] {
        app.get("/tour").await.expect(410);
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn without_cache_links_are_made_and_followed_and_an_app_starts(db: PgPool) {
    let mut scene = Scene::set(db).await;
    scene.cache.kill();

    scene.operator.alias("new").await;
    let second = scene.add_app();
    for app in [&second, &scene.site.guest] {
        assert_eq!([app.follow("tour").await, app.follow("new").await], [TARGET; 2]);
        app.get("/nothing").await.expect(404);
    }

    scene.cache.restart().await;
    until("the new app uses cache", async || {
        second.get(&format!("/{}", uuid::Uuid::new_v4())).await.expect(404);
        (scene.cache.ask("DBSIZE") != ":0").then_some(())
    })
    .await;
}

#[sqlx::test(migrations = "../migrations")]
async fn without_the_database_cached_links_work_and_others_are_a_503(db: PgPool) {
    let mut scene = Scene::set(db).await;
    let second = scene.add_app();
    let outage = async {
        second.until_it_answers("tour", 302).await;
        scene.cache.flush();
        (second.get("/tour").await, second.get("/unseen").await)
    };

    let (from_memory, unseen) = scene.site.without_database(outage).await;

    assert_eq!(from_memory.expect(302).header("location"), TARGET);
    assert_ne!(unseen.expect(503).header("retry-after"), "");
    second.until_it_answers("unseen", 404).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn an_alias_that_was_just_missed_works_once_it_is_made(db: PgPool) {
    let mut scene = Scene::set(db).await;
    let second = scene.add_app();
    for app in [&second, &scene.site.guest] {
        app.get("/new").await.expect(404);
    }

    scene.operator.alias("new").await;

    assert_eq!(scene.site.guest.follow("new").await, TARGET);
    second.until_it_answers("new", 302).await;
}
