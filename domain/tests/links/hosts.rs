//! The allow and deny lists, and the jobs that enforce them afterwards.

use std::collections::BTreeSet;

use base::{
    Error, Result,
    actor::{Actor, Role},
};
use links::{
    Status, denial, hosts,
    hosts::{Hosts, List},
};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::{
    hall::invalid_field,
    scene::{E, Scene, account, code, follow_changes},
};

async fn allow(scene: &Scene, actor: Actor, typed: &str) -> Result<i64> {
    hosts::allow(&scene.db, actor, &Hosts::read(typed.to_owned(), []).await?).await
}

async fn read(file: &'static str) -> String {
    let names: BTreeSet<_> = Hosts::read(String::new(), file).await.unwrap().names().collect();
    Vec::from_iter(names).join(" ")
}

#[tokio::test]
async fn a_hosts_file_is_read_without_its_boilerplate() {
    let file = "# A list\r\n127.0.0.1 localhost\r\n::1 ip6-localhost ip6-loopback\r\n\
                fe80::1%lo0 LOCALHOST\r\n255.255.255.255 broadcasthost\r\n0.0.0.0 0.0.0.0\r\n\r\n\
                0.0.0.0\ta.example B.example # why\r\n0.0.0.0 ip6-ads.example\r\n0.0.0.0 192.0.2.9";
    assert_eq!(read(file).await, "192.0.2.9 a.example b.example ip6-ads.example");
}

#[tokio::test]
async fn one_host_a_line_is_read_however_it_is_written() {
    let file = "\u{feff}! A list\n*.a.example\nhttps://B.example/\n.c.example.\n日本語.jp\na.example";
    assert_eq!(read(file).await, "a.example b.example c.example xn--wgv71a119e.jp");
    assert_eq!(read("192.0.2.1 192.0.2.2").await, "192.0.2.1 192.0.2.2");
    assert_eq!(read("192.0.2.1, a.example").await, "192.0.2.1 a.example");
}

#[tokio::test]
async fn a_pages_address_that_is_typed_stands_for_its_host() {
    for (typed, expected) in [
        ("https://A.example:8443/sign-in?next=https://b.example/,c.example#!top", Some("a.example")),
        ("a.example/page\r\nhttps://bank.example@b.example/", Some("a.example b.example")),
        ("http://192.0.2.1/page", Some("192.0.2.1")),
        ("https://a.example/,b.example", Some("a.example b.example")),
        ("https://a.example/page,https://b.example/page", None),
        ("192.0.2.0/24", None),
    ] {
        let hosts = Hosts::read(typed.to_owned(), []).await.ok();
        assert_eq!(hosts.map(|hosts| Vec::from_iter(hosts.names()).join(" ")).as_deref(), expected, "{typed}");
    }
}

#[tokio::test]
async fn what_is_not_a_host_is_refused_with_its_line() {
    for line in ["com", "b.example/page", "||b.example^"] {
        let error = Hosts::read(String::new(), format!("a.example\n\n{line}")).await.unwrap_err();
        assert!(error.to_string().starts_with("Line 3"), "{error}");
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_deny_entry_covers_subdomains_and_no_lookalikes(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    assert_eq!(scene.deny("example.com").await, 1);
    assert_eq!(scene.deny("EXAMPLE.com").await, 0);
    scene.shorten("tour", "https://notexample.com").await.unwrap();
    scene.retarget("tour", "https://example.com.example.net").await.unwrap();

    for url in [E, "http://a.b.Example.com:81/", "https://example.com./", "https://ｅxample。com"] {
        assert_eq!(invalid_field(scene.shorten("", url).await), "url");
        assert_eq!(invalid_field(scene.retarget("tour", url).await), "url");
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_allow_list_admits_only_its_hosts_and_our_pages_and_deny_wins(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    allow(&scene, scene.admin, "example.com").await.unwrap();
    scene.deny("ads.example.com").await;

    for (url, admitted) in [
        ("https://www.example.com", true),
        ("https://hall.example.org/shows/1", true),
        ("https://notexample.com", false),
        ("https://a.ads.example.com", false),
    ] {
        assert_eq!(scene.shorten("", url).await.is_ok(), admitted, "{url}");
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn only_admins_see_or_change_the_lists(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.deny("example.com example.net").await;
    let (db, operator) = (&scene.db, account(&scene.db, Role::Operator).await);

    assert!(matches!(allow(&scene, operator, "a.example").await, Err(Error::Forbidden)));
    let draft = scene.draft_denial("a.example").await.unwrap();
    assert!(matches!(denial::confirm(db, operator, draft.id).await, Err(Error::Forbidden)));
    let removed = hosts::remove(&scene.links, operator, List::Deny, "example.com").await;
    assert!(matches!(removed, Err(Error::Forbidden)));
    assert!(matches!(hosts::find(db, operator, List::Deny, "").await, Err(Error::Forbidden)));

    hosts::remove(&scene.links, scene.admin, List::Deny, "example.com").await.unwrap();
    let found = hosts::find(db, scene.admin, List::Deny, "Example").await.unwrap();
    assert_eq!(found, (vec!["example.net".to_owned()], 1));
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_screening_job_catches_a_link_that_the_sweep_did_not_see(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();
    scene.shorten("fine", "https://example.net").await.unwrap();
    assert_eq!(scene.count("job where key like 'screen-%' and payload::text like '%tour%'").await, 1);
    scene.deny("example.com").await;

    for _ in 0..2 {
        scene.links.screen(&["tour".into(), "fine".into()]).await.unwrap();
    }

    follow_changes(&scene.links.resolver).await;
    let redirect = scene.links.resolver.resolve(&code("tour")).await.unwrap().unwrap();
    assert_eq!((redirect.status, redirect.version), (Status::Malicious, 2));
    assert_eq!(scene.get("fine").await.status, Status::Active);
    assert_eq!(invalid_field(scene.set_status(scene.admin, "tour", Status::Active).await), "url");
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_new_deny_entry_stops_the_links_under_it_and_no_others(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for (alias, host) in [
        ("bare", "example.com"),
        ("deep", "a.b.c.example.com"),
        ("shop", "www.shop.example.co.jp"),
        ("moved-in", "elsewhere.example"),
        ("lookalike", "notexample.com"),
        ("sibling", "hall.example.co.jp"),
        ("moved-out", "example.com"),
    ] {
        scene.shorten(alias, &format!("https://{host}")).await.unwrap();
    }
    scene.retarget("moved-in", E).await.unwrap();
    scene.retarget("moved-out", "https://my-example.com").await.unwrap();

    scene.deny("example.com www.example.com shop.example.co.jp").await;
    scene.sweep().await;

    let stopped = scene.all_links().await.into_iter().filter(|link| link.status == Status::Malicious);
    assert_eq!(Vec::from_iter(stopped.map(|link| link.code.to_string())), ["moved-in", "shop", "deep", "bare"]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn new_links_are_screened_in_one_parcel_and_a_retry_by_itself(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for alias in ["one", "two", "retried"] {
        scene.shorten(alias, E).await.unwrap();
        scene.carry_follow_ups().await;
    }
    scene.sql("update job set attempts = 1 where payload::text like '%retried%'").await;

    let mut sizes = Vec::new();
    let send = |parcels: Vec<Vec<_>>| {
        sizes.extend(parcels.iter().map(Vec::len));
        async { Ok(()) }
    };
    base::outbox::relay(&scene.db, base::outbox::Priority::Normal, 10, send).await.unwrap();

    assert_eq!(sizes, [1, 2]);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_host_is_found_however_it_is_typed(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.deny("bad-ads.example 日本語.jp other.example").await;
    for (query, expected) in [
        ("ＢＡＤーＡＤＳ", "bad-ads.example"),
        ("example bäd", "bad-ads.example"),
        ("https://other.example/", "other.example"),
        ("https://other.example/page?a=1", "other.example"),
        ("日本語", "xn--wgv71a119e.jp"),
        ("-", ""),
        ("", "bad-ads.example other.example xn--wgv71a119e.jp"),
    ] {
        let (found, _) = hosts::find(&scene.db, scene.admin, List::Deny, query).await.unwrap();
        assert_eq!(found.join(" "), expected, "{query}");
    }
}
