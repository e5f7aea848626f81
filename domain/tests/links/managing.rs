//! Finding and changing links, and whose right that is.

use base::{Error, actor::Role, messages::Language};
use chrono::{TimeDelta, Utc};
use links::{Changes, Filter, NewLink, Status};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::scene::{E, Scene, account, code};

#[sqlx::test(migrations = "../../migrations")]
async fn a_link_is_its_owners_and_the_operators_and_nobody_else_learns_of_it(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    let tour = scene.shorten("tour", E).await.unwrap().code;

    for actor in [scene.stranger, account(&scene.db, Role::Door).await] {
        assert!(matches!(scene.links.get(actor, &tour).await, Err(Error::NotFound(_))));
        assert!(matches!(scene.links.statistics(actor, &tour).await, Err(Error::NotFound(_))));
        let disabled = scene.set_status(actor, "tour", Status::Disabled).await;
        assert!(matches!(disabled, Err(Error::NotFound(_))));
        assert!(scene.links.list(actor, &Filter::default(), None).await.unwrap().items.is_empty());
        let all = Filter { everyones: true, ..Filter::default() };
        assert!(matches!(scene.links.list(actor, &all, None).await, Err(Error::Forbidden)));
        assert!(matches!(scene.links.export(actor, &all, None, Language::english()).await, Err(Error::Forbidden)));
    }
    let operator = account(&scene.db, Role::Operator).await;
    for (actor, status) in [(scene.owner, Status::Disabled), (operator, Status::Active)] {
        scene.set_status(actor, "tour", status).await.unwrap();
        assert_eq!(scene.get("tour").await.status, status);
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn only_staff_set_or_clear_malicious(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();
    let by_owner = async |status| scene.set_status(scene.owner, "tour", status).await;
    assert!(matches!(by_owner(Status::Malicious).await, Err(Error::Forbidden)));

    scene.set_status(scene.admin, "tour", Status::Malicious).await.unwrap();

    for status in [Status::Active, Status::Disabled] {
        assert!(matches!(by_owner(status).await, Err(Error::Forbidden)));
    }
    assert!(matches!(scene.retarget("tour", "https://example.net").await, Err(Error::Forbidden)));
    scene.set_status(scene.admin, "tour", Status::Active).await.unwrap();
    assert_eq!(scene.get("tour").await.status, Status::Active);
}

#[sqlx::test(migrations = "../../migrations")]
async fn parallel_edits_of_different_details_are_all_kept(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let expires_at = Some(Utc::now() + TimeDelta::days(1));
    let new = NewLink { url: E, alias: "tour", expires_at, permanent: true, ..NewLink::default() };
    scene.make(Some(scene.owner), new).await.unwrap();

    let edits = [
        Changes { title: Some("Spring"), ..Changes::default() },
        Changes { url: Some("https://example.net/"), ..Changes::default() },
        Changes { expires_at: Some(None), ..Changes::default() },
    ]
    .map(async |changes| scene.links.edit(scene.owner, &code("tour"), &changes).await.unwrap());
    futures::future::join_all(edits).await;

    let link = scene.get("tour").await;
    assert_eq!((link.title.as_str(), link.target.as_str()), ("Spring", "https://example.net/"));
    assert_eq!((link.expires_at, link.permanent, link.version), (None, true, 4));
}

#[sqlx::test(migrations = "../../migrations")]
async fn links_are_found_by_words_and_by_tag(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for (alias, url, title, tags) in [
        ("tour", "https://example.com/席", "Spring run ちらし", "Flyer, print、ＦＬＹＥＲ"),
        ("sale", "https://example.net/", "50% off in spring", "flyers"),
        ("jpn", "https://日本語.jp/", "Zoë Müller", ""),
    ] {
        let new = NewLink { url, alias, title, tags, ..NewLink::default() };
        scene.make(Some(scene.owner), new).await.unwrap();
    }
    assert_eq!(scene.get("tour").await.tags, ["flyer", "print"]);

    for (query, tag, expected) in [
        ("SPRING", "", "sale tour"),
        ("spring example.net", "", "sale"),
        ("TOUR", "", "tour"),
        ("席", "", "tour"),
        ("ＳＰＲÍＮＧ ｒｕｎ", "", "tour"),
        ("チラシ", "", "tour"),
        ("日本語", "", "jpn"),
        ("muller", "", "jpn"),
        ("%", "", ""),
        ("0%", "", "sale"),
        ("s_le", "", ""),
        ("", "Flyer", "tour"),
        ("off", "flyer", ""),
    ] {
        let filter = Filter { query: query.into(), tag: tag.into(), everyones: false };
        let page = scene.links.list(scene.owner, &filter, None).await.unwrap();
        let found: Vec<_> = page.items.iter().map(|link| link.code.key()).collect();
        assert_eq!(found.join(" "), expected, "{query} {tag}");
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn pages_hold_each_link_once_even_if_all_were_made_at_one_instant(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let expected: Vec<_> = (100..160).rev().map(|number| format!("link{number}")).collect();
    let rows = String::from_iter(expected.iter().map(|alias| format!("{alias},{E},2026-01-02T00:00:00Z\n")));
    scene.import(scene.owner, format!("code,url,created_at\n{rows}")).await.unwrap();

    let filter = Filter::default();
    let first = scene.links.list(scene.owner, &filter, None).await.unwrap();
    let second = scene.links.list(scene.owner, &filter, first.next.as_ref()).await.unwrap();

    assert!(second.next.is_none());
    let links = first.items.iter().chain(&second.items);
    assert_eq!(links.map(|link| link.code.key()).collect::<Vec<_>>(), expected);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_link_that_staff_disabled_stays_off_until_staff_enable_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();
    let by_owner = async |status| scene.set_status(scene.owner, "tour", status).await;
    by_owner(Status::Disabled).await.unwrap();
    scene.set_status(scene.admin, "tour", Status::Disabled).await.unwrap();

    by_owner(Status::Disabled).await.unwrap();
    scene.retarget("tour", "https://example.net/").await.unwrap();
    let report = scene.import(scene.owner, "code,url,status\ntour,https://example.net/,active").await.unwrap();
    assert!(matches!(by_owner(Status::Active).await, Err(Error::Forbidden)));
    assert_eq!((report.imported, scene.get("tour").await.status), (0, Status::Disabled));

    scene.set_status(scene.admin, "tour", Status::Active).await.unwrap();
    by_owner(Status::Disabled).await.unwrap();
    assert_eq!(by_owner(Status::Active).await.unwrap().status, Status::Active);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_pasted_short_link_is_found_by_those_who_manage_it(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for alias in ["tour", "tour-2", "春"] {
        scene.shorten(alias, E).await.unwrap();
    }
    for (actor, query, expected) in [
        (scene.owner, "https://go.example.org/Tour", "tour"),
        (scene.owner, " hall.example.org/tour+?from=mail ", "tour"),
        (scene.owner, "https://go.example.org/%E6%98%A5", "春"),
        (scene.admin, "go.example.org/春", "春"),
        (scene.owner, "https://elsewhere.example/tour", ""),
        (scene.stranger, "https://go.example.org/tour", ""),
    ] {
        let page = scene.links.list(actor, &Filter { query: query.into(), ..Filter::default() }, None).await.unwrap();
        let found: Vec<_> = page.items.iter().map(|link| link.code.key()).collect();
        assert_eq!(found.join(" "), expected, "{query}");
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_edit_that_changes_nothing_writes_nothing(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let tour = scene.shorten("tour", E).await.unwrap().code;
    let changes = Changes { url: Some(E), tags: Some("Print"), status: Some(Status::Disabled), ..Changes::default() };

    for is_changed in [true, false] {
        assert_eq!(scene.links.edit(scene.owner, &tour, &changes).await.unwrap().is_changed, is_changed);
    }

    assert_eq!((scene.get("tour").await.version, scene.count("audit_entry").await), (2, 1));
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_link_to_our_page_takes_its_query_to_our_other_pages_only(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.links.shorten_our_page("/performances/1?via=7", "", "flyer").await.unwrap();

    for (url, expected) in [
        ("https://hall.example.org/shows/2", "https://hall.example.org/shows/2?via=7"),
        ("https://example.com/", "https://example.com/"),
        ("https://hall.example.org/?via=8&q=a#top", "https://hall.example.org/?q=a&via=7#top"),
    ] {
        let changes = Changes { url: Some(url), ..Changes::default() };
        scene.links.edit(scene.admin, &code("flyer"), &changes).await.unwrap();
        assert_eq!(scene.get("flyer").await.target.as_str(), expected);
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_list_runs_on_through_links_of_many_years(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let rows =
        String::from_iter((100..170).map(|n| format!("link{n},{E},{}-01-02T0{}:00:00Z\n", 1_990 + n / 5, n % 5)));
    scene.import(scene.owner, format!("code,url,created_at\n{rows}")).await.unwrap();
    scene.import(scene.stranger, format!("code,url\ntheirs,{E}")).await.unwrap();

    let listed = scene.links.owned_by(scene.owner.id).await.unwrap();

    assert!(listed.iter().map(|link| link.code.to_string()).eq((100..170).rev().map(|n| format!("link{n}"))));
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_closed_accounts_links_are_left_to_the_staff(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("tour", E).await.unwrap();
    scene.make(Some(scene.stranger), NewLink { url: E, alias: "theirs", ..NewLink::default() }).await.unwrap();

    scene.links.disown(scene.owner.id, None).await.unwrap();

    assert!(scene.links.owned_by(scene.owner.id).await.unwrap().is_empty());
    let (tour, theirs) = (scene.get("tour").await, scene.get("theirs").await);
    assert_eq!((tour.owner, tour.status, theirs.owner), (None, Status::Active, Some(scene.stranger.id)));
}
