//! Importing what other shorteners export.

use base::messages::Language;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::{
    scene::{E, Scene, code},
    transfer::lines,
};

#[sqlx::test(migrations = "../../migrations")]
async fn the_exports_of_other_shorteners_keep_their_codes_and_counts(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    for (alias, file) in [
        (
            "Shlink1",
            "createdAt,domain,shortCode,shortUrl,longUrl,title,tags,visits\n\
             2024-03-01T09:00:00+09:00,,Shlink1,https://s.example/Shlink1,https://example.com/a,Spring,b|a,1200",
        ),
        (
            "Dub1",
            "Short link,Destination URL,Clicks,Created at\n\
             https://dub.sh/Dub1,https://example.com/a,1200,2024-03-01T00:00:00.000Z",
        ),
        ("yourls1", "source,target,hits\n/yourls1/,https://example.com/a,1200"),
        (
            "3xYz",
            "Link,Custom Link,Date created,Title,Destination URL,Engagements,Status\n\
             bit.ly/3xYz,bit.ly/spring,2024-03-01 00:00:00 +0000,Spring,https://example.com/a,\"1,200\",Active",
        ),
    ] {
        let report = scene.import(scene.owner, file).await.unwrap();
        assert_eq!((report.refused.count(), report.notes.count()), (0, 0));
        let link = scene.get(alias).await;
        assert_eq!((link.code.to_string().as_str(), link.owner), (alias, Some(scene.owner.id)));
        assert_eq!((link.target.as_str(), link.clicks), ("https://example.com/a", 1_200));
    }
    assert_eq!(scene.count_links(|link| link.created_at.to_string() == "2024-03-01 00:00:00 UTC").await, 4);
    assert_eq!(scene.count_links(|link| link.forward_query == ["shlink1", "dub1"].contains(&link.code.key())).await, 5);
    assert_eq!(scene.get("shlink1").await.tags, ["a", "b"]);
    assert_eq!(scene.get("spring").await.clicks, 0);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_yourls_table_keeps_its_dates_and_its_shortest_codes(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let line = |keyword| format!("{keyword},{E},Tour,2019-05-06 07:08:09,192.0.2.1,3\n");
    let file = "keyword,url,title,timestamp,ip,clicks\n".to_owned() + &["a", "zz", "7", "api"].map(line).concat();

    let report = scene.import(scene.owner, file).await.unwrap();

    assert_eq!((report.imported, lines(&report.refused)), (3, vec![5]));
    assert_eq!(Language::english().say(report.ignored), "ip");
    assert_eq!(scene.count_links(|link| link.created_at.to_string() == "2019-05-06 07:08:09 UTC").await, 3);
    assert!(scene.links.resolver.resolve(&code("A")).await.unwrap().is_some());
}

#[sqlx::test(migrations = "../../migrations")]
async fn bitlys_custom_names_work_and_a_title_that_was_cut_is_noted(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let file = format!(
        "link,long_url,title,tags,custom_bitlinks,deeplinks\n\
         https://bit.ly/3xYz,{E},{},\"['a', 'b']\",\"[\"\"https://bit.ly/spring\"\", \"\"https://bit.ly/fall\"\"]\",[]\n\
         https://bit.ly/4xYz,{E},Short,[],[],[]",
        "t".repeat(350),
    );

    let report = scene.import(scene.owner, file).await.unwrap();

    assert_eq!((report.imported, report.refused.count(), lines(&report.notes)), (4, 0, vec![2]));
    assert_eq!(Language::english().say(&report.notes.0[0].cause), "The title was cut");
    assert_eq!(Language::english().say(report.ignored), "deeplinks");
    let link = scene.get("fall").await;
    assert_eq!((link.title.len(), link.tags.join(" ").as_str()), (300, "a b"));
}
