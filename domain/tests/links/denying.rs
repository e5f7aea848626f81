//! What a deny entry stops, and what removing it brings back.

use base::Error;
use links::{
    Changes, Status, denial, hosts,
    hosts::{List, Removed},
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::{
    hall::invalid_field,
    scene::{E, Scene, code, follow_changes},
    transfer::many,
};

async fn remove(scene: &Scene, host: &str) {
    hosts::remove(&scene.links, scene.admin, List::Deny, host).await.unwrap();
}

/// As a visitor finds it.
async fn status(scene: &Scene, alias: &str) -> Status {
    follow_changes(&scene.links.resolver).await;
    scene.links.resolver.resolve(&code(alias)).await.unwrap().unwrap().status
}

#[sqlx::test(migrations = "../../migrations")]
async fn neither_of_our_hosts_nor_a_domain_above_them_can_be_denied(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for typed in ["hall.example.org", "https://GO.example.org./", "bad.example *.example.org"] {
        assert_eq!(invalid_field(scene.draft_denial(typed).await), "hosts", "{typed}");
    }
    assert_eq!(scene.deny("all.example.org ads.hall.example.org").await, 2);
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_entry_first_says_how_many_links_it_stops(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for (alias, url) in [("one", E), ("two", "https://www.example.com"), ("off", E), ("fine", "https://example.net")] {
        scene.shorten(alias, url).await.unwrap();
    }
    scene.set_status(scene.owner, "off", Status::Disabled).await.unwrap();
    let replaced = scene.draft_denial("example.net").await.unwrap();

    let draft = scene.draft_denial("example.com www.example.com").await.unwrap();

    assert_eq!((draft.links, draft.codes.join(" ").as_str()), (2, "one two"));
    assert_eq!(scene.count("host_rule").await, 0);
    assert!(matches!(denial::confirm(&scene.db, scene.admin, replaced.id).await, Err(Error::Stale(_))));
    for new_hosts in [2, 0] {
        assert_eq!(denial::confirm(&scene.db, scene.admin, draft.id).await.unwrap(), new_hosts);
    }
    assert!(denial::review(&scene.links, scene.admin).await.unwrap().is_none());
}

#[sqlx::test(migrations = "../../migrations")]
async fn removing_an_entry_gives_back_each_status_that_it_took_and_no_other(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    for alias in ["active", "off", "stopped", "marked", "marked-later", "retired"] {
        scene.shorten(alias, E).await.unwrap();
    }
    scene.shorten("covered", "https://ads.example.com").await.unwrap();
    scene.set_status(scene.owner, "off", Status::Disabled).await.unwrap();
    scene.set_status(scene.admin, "stopped", Status::Disabled).await.unwrap();
    scene.set_status(scene.admin, "marked", Status::Malicious).await.unwrap();
    scene.deny("example.com ads.example.com").await;
    scene.sweep().await;
    scene.set_status(scene.admin, "marked-later", Status::Malicious).await.unwrap();
    scene.links.disable(&["retired".to_owned()]).await.unwrap();
    assert_eq!(status(&scene, "retired").await, Status::Malicious);

    remove(&scene, "example.com").await;

    for (alias, expected) in [
        ("active", Status::Active),
        ("off", Status::Disabled),
        ("stopped", Status::Disabled),
        ("marked", Status::Malicious),
        ("marked-later", Status::Malicious),
        ("retired", Status::Disabled),
        ("covered", Status::Malicious),
    ] {
        assert_eq!(status(&scene, alias).await, expected, "{alias}");
    }
    scene.set_status(scene.owner, "off", Status::Active).await.unwrap();
    assert!(matches!(scene.set_status(scene.owner, "stopped", Status::Active).await, Err(Error::Forbidden)));
    remove(&scene, "ads.example.com").await;
    assert_eq!(status(&scene, "covered").await, Status::Active);
}

#[sqlx::test(migrations = "../../migrations")]
async fn denying_www_stops_its_links_and_not_its_domains_others(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let links = [
        ("www", "www.example.com"),
        ("under", "a.www.example.com"),
        ("bare", "example.com"),
        ("shop", "shop.example.com"),
    ];
    for (alias, host) in links {
        scene.shorten(&format!("{alias}-page"), &format!("https://{host}")).await.unwrap();
    }
    assert_eq!(scene.draft_denial("www.example.com").await.unwrap().codes, ["under-page", "www-page"]);
    scene.deny("www.example.com").await;
    scene.sweep().await;

    for (alias, host) in links {
        assert_eq!(status(&scene, &format!("{alias}-page")).await == Status::Active, !host.contains("www."), "{host}");
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn two_entries_that_are_removed_at_once_leave_no_link_stopped(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", "https://www.example.com").await.unwrap();
    for _ in 0..5 {
        scene.deny("example.com www.example.com").await;
        scene.sweep().await;
        tokio::join!(remove(&scene, "example.com"), remove(&scene, "www.example.com"));
        assert_eq!(status(&scene, "tour").await, Status::Active);
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_link_that_staff_lead_away_from_a_denied_host_works_again(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();
    scene.deny("example.com").await;
    scene.sweep().await;

    let changes = Changes { url: Some("https://example.net"), ..Changes::default() };
    scene.links.edit(scene.admin, &code("tour"), &changes).await.unwrap();

    assert_eq!(status(&scene, "tour").await, Status::Active);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_host_with_more_links_than_one_step_takes_gets_them_all_back(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.import(scene.admin, many(1_020)).await.unwrap();
    assert_eq!(scene.draft_denial("example.com").await.unwrap().links, 1_020);
    let filler: String = (0..1_100).map(|number| format!("h{number}.example\n")).collect();
    scene.shorten("last", "https://www.last.zz").await.unwrap();
    scene.deny(&format!("{filler}example.com last.zz")).await;
    assert!(scene.sweep().await > 3);
    assert_eq!(scene.count_links(|link| link.status == Status::Malicious).await, 1_021);

    let removed = hosts::remove(&scene.links, scene.admin, List::Deny, "example.com").await.unwrap();
    assert_eq!(removed, Some(Removed { links_brought_back: 1_000, has_more: true }));
    let take = "delete from job where key like 'reprieve-%' returning payload ->> 'host_key', payload ->> 'after'";
    while let Some((host, after)) = sqlx::query_as::<_, (String, String)>(take).fetch_optional(&scene.db).await.unwrap()
    {
        scene.links.reprieve(host, &after).await.unwrap();
    }

    assert_eq!(scene.count_links(|link| link.status == Status::Active && link.version == 3).await, 1_020);
}
