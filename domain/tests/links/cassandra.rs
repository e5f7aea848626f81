//! What only Cassandra does, or only needs to.

use base::{
    actor::Role,
    flags::{self, Flag},
    hall_time::TimeZone,
    ids::ApiTokenId,
};
use links::{
    Changes, Filter, Links, NewLink, Status,
    clicks::{Counter, Runs},
    hosts::{self, Hosts, List},
    policy::{self, Makers},
    store::{SetUpError, Stores},
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use uuid::Uuid;

use crate::{
    hall::invalid_field,
    keyspace::Keyspace,
    scene::{E, Scene, addresses, caller, code, follow_changes, pool},
};

async fn scene(options: PgConnectOptions) -> (Scene, String) {
    let keyspace = Keyspace::take().await;
    let (name, scene) = (keyspace.name(), Scene::on(options, Some(keyspace)).await);
    (scene, name)
}

async fn count(scene: &Scene, rows: &str) -> i64 {
    let answer =
        scene.keyspace.as_ref().unwrap().session.query_unpaged(format!("select count(*) from {rows}"), ()).await;
    answer.unwrap().into_rows_result().unwrap().first_row::<(i64,)>().unwrap().0
}

async fn without_database(scene: &Scene) -> Links {
    let db = pool(PgConnectOptions::new());
    db.close().await;
    let stores = Stores::without_database(&db, &scene.keyspace.as_ref().unwrap().address()).await.unwrap();
    Links::open(db, stores, addresses()).await.unwrap()
}

/// What the apps and the worker do each second.
async fn keep_in_step(scene: &Scene, alone: &Links) {
    while scene.links.stores.moved_to().unwrap().copy_host_rules(&scene.db).await.unwrap() {}
    scene.links.publish_terms(TimeZone::TOKYO).await.unwrap();
    alone.read_terms().await.unwrap();
}

#[sqlx::test(migrations = "../../migrations")]
#[ignore = "needs Cassandra"]
async fn it_is_reached_with_tls_and_a_password_and_a_wrong_setting_is_named(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, _) = scene(options).await;
    let setting = scene.keyspace.as_ref().unwrap().setting();
    let open =
        async |right, wrong| Stores::open(&scene.db, Some(&setting.replace(right, wrong).parse().unwrap())).await;
    assert!(count(&scene, "system_views.clients where ssl_enabled = true allow filtering").await > 0);

    let Err(SetUpError::Store(base::Error::Unavailable(cause))) = open(":cassandra@", ":guess@").await else {
        panic!()
    };
    assert!(cause.to_string().contains("password"), "{cause}");
    assert!(matches!(open("=east", "=north").await, Err(SetUpError::UnknownRegion { known, .. }) if known == ["east"]));
    assert!(matches!(Stores::open(&scene.db, None).await, Err(SetUpError::Moved)));
    scene.sql("update link_policy set code_key = 'another'").await;
    assert!(matches!(open("", "").await, Err(SetUpError::AnotherSite)));
    scene.keyspace.as_ref().unwrap().empty("note").await;
    assert!(matches!(open("", "").await, Err(SetUpError::EmptyKeyspace)));
}

#[sqlx::test(migrations = "../../migrations")]
#[ignore = "needs Cassandra"]
async fn an_app_without_the_database_keeps_to_the_sites_tokens_lists_and_flags(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, _) = scene(options).await;
    let (db, alone, id) = (&scene.db, without_database(&scene).await, ApiTokenId(Uuid::now_v7()));
    let token =
        accounts::api_token::issue(db, scene.admin, id, Uuid::new_v4(), "Script", scene.owner.id).await.unwrap();
    let holder = || alone.mirror.terms().unwrap().holder_of(&token).map(|(actor, _)| (actor.id, actor.role));
    let make = async |url| {
        alone.shorten(&scene.limiter, caller(Some(scene.owner)), None, &NewLink { url, ..NewLink::default() }).await
    };

    scene.deny("bad.example").await;
    keep_in_step(&scene, &alone).await;
    assert_eq!(holder(), Some((scene.owner.id, Role::Customer)));
    assert_eq!(invalid_field(make("https://www.bad.example").await), "url");

    hosts::remove(&scene.links, scene.admin, List::Deny, "bad.example").await.unwrap();
    hosts::allow(db, scene.admin, &Hosts::read("bad.example".into(), []).await.unwrap()).await.unwrap();
    keep_in_step(&scene, &alone).await;
    make("https://www.bad.example").await.unwrap();
    assert_eq!(invalid_field(make(E).await), "url");

    flags::set(db, scene.admin, &[(Flag::MakingLinks, 0)]).await.unwrap();
    keep_in_step(&scene, &alone).await;
    assert_eq!(make(E).await.unwrap_err().code(), "switched_off");

    policy::change(db, scene.admin, None, Makers::Staff).await.unwrap();
    accounts::api_token::revoke(db, scene.admin, id).await.unwrap();
    keep_in_step(&scene, &alone).await;
    assert_eq!((holder(), make(E).await.unwrap_err().code()), (None, "forbidden"));
}

#[sqlx::test(migrations = "../../migrations")]
#[ignore = "needs Cassandra"]
async fn each_edit_that_took_effect_is_audited_once_however_many_workers_carry_it(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, _) = scene(options).await;
    let (tour, alone) = (scene.shorten("tour", E).await.unwrap().code, without_database(&scene).await);
    keep_in_step(&scene, &alone).await;
    let edit = async |app: &Links, title| {
        app.edit(scene.owner, &tour, &Changes { title: Some(title), ..Changes::default() }).await
    };

    tokio::try_join!(edit(&alone, "A"), edit(&scene.links, "B"), edit(&alone, "C"), edit(&scene.links, "D")).unwrap();
    tokio::join!(scene.carry_follow_ups(), scene.carry_follow_ups());

    assert_eq!((scene.count("audit_entry where actor_id is not null").await, scene.get("tour").await.version), (4, 5));
    assert_eq!(scene.links.stores.moved_to().unwrap().follow_ups_waiting(&scene.db).await.unwrap(), 0);
}

#[sqlx::test(migrations = "../../migrations")]
#[ignore = "needs Cassandra"]
async fn a_change_that_was_announced_and_never_written_does_not_stop_the_link(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let (scene, keyspace) = scene(options).await;
    scene.shorten("tour", E).await.unwrap();
    scene.set_status(scene.owner, "tour", Status::Disabled).await.unwrap();
    let undo = format!("delete from {keyspace}.link where code = 'tour' and part = 0 if exists");
    scene.keyspace.as_ref().unwrap().session.query_unpaged(undo, ()).await.unwrap();
    scene.valkey.flush().await;

    let app = scene.resolver().await;
    follow_changes(&app).await;

    assert_eq!(app.resolve(&code("tour")).await.unwrap().unwrap().status, Status::Active);
}

#[sqlx::test(migrations = "../../migrations")]
#[ignore = "needs Cassandra"]
async fn an_apps_batches_of_clicks_share_one_row_also_if_one_comes_late(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, keyspace) = scene(options).await;
    let (tour, counter, mut runs) = (scene.shorten("tour", E).await.unwrap().code, Counter::default(), Runs::default());
    let batches = [2, 3, 4].map(|clicks| {
        (0..clicks).for_each(|_| counter.count(&tour, "", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Firefox/140.0"));
        let mut sent = serde_json::to_value(counter.cut()).unwrap();
        sent["at"] = "2099-01-01T00:00:00Z".into();
        let mut batch = serde_json::from_value(sent).unwrap();
        runs.carry_on(&mut batch, TimeZone::UTC);
        batch
    });

    for number in [0, 2, 1, 0] {
        scene.links.add_clicks(&batches[number], TimeZone::UTC).await.unwrap();
    }

    assert_eq!((scene.get("tour").await.clicks, count(&scene, &format!("{keyspace}.click")).await), (9, 1));
}

#[sqlx::test(migrations = "../../migrations")]
#[ignore = "needs Cassandra"]
async fn a_search_of_many_links_goes_on_over_pages(_: PgPoolOptions, options: PgConnectOptions) {
    let (scene, _) = scene(options).await;
    let needle = scene.shorten("needle", E).await.unwrap();
    let hay =
        (0..5_010).map(|number| links::Link::new(code(&format!("hay{number}")), needle.target.clone(), needle.owner));
    let hay = links::store::cassandra::LinkBatch::of(hay.collect());
    scene.links.stores.moved_to().unwrap().copy_in(&hay).await.unwrap();
    let filter = Filter { query: "NEEDLE".into(), ..Filter::default() };

    let first = scene.links.list(scene.owner, &filter, None).await.unwrap();
    let second = scene.links.list(scene.owner, &filter, first.next.as_ref()).await.unwrap();

    assert_eq!((first.items.len(), second.items, second.next), (0, vec![needle], None));
}
