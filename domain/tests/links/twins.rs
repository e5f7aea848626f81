//! Imported codes that differ only in case.

use base::{hall_time::TimeZone, messages::Language};
use links::{Filter, Status, clicks::Counter, reports};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::{
    scene::{E, Scene, caller, code, follow_changes},
    transfer::{export, lines},
};

const FILE: &str = "code,url\naBc,https://example.com/1\nabc,https://example.com/2\nABC,https://example.com/3";

/// The last character of each one's target.
async fn ends(scene: &Scene, spellings: &[&str]) -> String {
    follow_changes(&scene.links.resolver).await;
    let mut ends = String::new();
    for spelling in spellings {
        ends.extend(scene.links.resolver.resolve(&code(spelling)).await.unwrap().unwrap().target.chars().last());
    }
    ends
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_spelling_leads_to_its_own_target_also_after_an_export(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;

    let report = scene.import(scene.owner, FILE).await.unwrap();

    assert_eq!((report.imported, report.refused.count(), lines(&report.notes)), (3, 0, vec![3, 4]));
    assert_eq!(ends(&scene, &["aBc", "abc", "ABC", "Abc"]).await, "1231");
    assert_eq!(scene.import(scene.owner, FILE).await.unwrap().already_here, 3);
    assert_eq!(scene.import(scene.owner, export(&scene, Language::english()).await).await.unwrap().already_here, 3);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_later_file_brings_a_twin_only_for_whoever_manages_the_link(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("Tour", &format!("{E}/1")).await.unwrap();

    assert_eq!(scene.import(scene.stranger, format!("code,url\ntour,{E}/2")).await.unwrap().refused.count(), 1);
    assert_eq!(ends(&scene, &["Tour", "tour", "TOUR"]).await, "111");
    scene.import(scene.owner, format!("code,url\ntour,{E}/2")).await.unwrap();
    assert_eq!(ends(&scene, &["Tour", "tour", "TOUR"]).await, "121");
    scene.import(scene.owner, format!("code,url\nTOUR,{E}/3")).await.unwrap();
    assert_eq!(ends(&scene, &["Tour", "tour", "TOUR"]).await, "123");
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_twin_is_edited_counted_reported_and_listed_by_itself(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.import(scene.owner, FILE).await.unwrap();

    scene.retarget("aBc", &format!("{E}/4")).await.unwrap();
    scene.retarget("abc", &format!("{E}/5")).await.unwrap();
    assert_eq!(ends(&scene, &["aBc", "abc", "ABC"]).await, "453");

    let (counter, mut followed) = (Counter::default(), code("ABC"));
    scene.links.resolver.follow(&mut followed).await.unwrap();
    counter.count(&followed, "", "a bot");
    scene.links.add_clicks(&counter.cut().unwrap(), TimeZone::UTC).await.unwrap();
    for (spelling, bots) in [("ABC", 1), ("aBc", 0)] {
        assert_eq!(scene.links.statistics(scene.owner, &code(spelling)).await.unwrap().bots, bots);
    }

    reports::send(&scene.links, &scene.limiter, caller(None), &code("ABC"), "Spam").await.unwrap();
    assert_eq!(reports::inbox(&scene.links, scene.admin).await.unwrap()[0].link.code.to_string(), "ABC");
    reports::dismiss(&scene.links, scene.admin, &code("ABC"), None).await.unwrap();
    assert_eq!(scene.count("link_report").await, 0);

    scene.set_status(scene.admin, "ABC", Status::Disabled).await.unwrap();
    assert_eq!(
        scene.count_links(|link| (link.status == Status::Disabled) == (link.code.to_string() == "ABC")).await,
        3
    );

    let rest = scene.links.list(scene.owner, &Filter::default(), Some(&code("ABC"))).await.unwrap();
    assert_eq!(rest.items.len(), 2);
}
