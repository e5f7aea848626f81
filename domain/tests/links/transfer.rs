//! Links out to CSV and in again.

use base::{hall_time::TimeZone, messages::Language, sheets::Encoding};
use chrono::DateTime;
use links::{Filter, Link, NewLink, Status, transfer::Findings};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

use crate::{
    hall::invalid_field,
    scene::{E, Scene, caller},
    xlsx::{rows, workbook},
};

pub async fn export(scene: &Scene, language: Language) -> Vec<u8> {
    let (all, mut file, mut after) = (Filter { everyones: true, ..Filter::default() }, vec![], None);
    loop {
        let (part, next) = scene.links.export(scene.admin, &all, after.as_ref(), language).await.unwrap();
        file.extend(part);
        after = next;
        if after.is_none() {
            return file;
        }
    }
}

/// All that an export must keep.
async fn stored(scene: &Scene) -> Vec<Link> {
    let kept = |link| Link { owner: None, version: 1, edits: Vec::new(), disabled_by_staff: false, ..link };
    scene.all_links().await.into_iter().map(kept).collect()
}

pub fn lines(findings: &Findings) -> Vec<u64> {
    let mut lines: Vec<_> = findings.0.iter().flat_map(|finding| finding.lines.clone()).collect();
    lines.sort_unstable();
    lines
}

pub fn many(count: usize) -> String {
    let rows: String = (0..count).map(|number| format!("link{number},{E}/{number},7\n")).collect();
    format!("code,url,clicks\n{rows}")
}

#[sqlx::test(migrations = "../../migrations")]
async fn our_own_export_in_any_language_gives_an_empty_site_the_same_links(
    _: PgPoolOptions,
    options: PgConnectOptions,
) {
    let scene = Scene::new(options).await;
    scene.import(scene.admin, many(1_100)).await.unwrap();
    let never = DateTime::parse_from_rfc3339("9999-12-31T00:00:00.5Z").unwrap().to_utc();
    let long = format!("{E}/{}", "a".repeat(7_980));
    for (alias, url, title, tags) in [
        ("春公演", "https://日本語.jp/席?a=1,2#b", "=SUM(A1)", "+print, 春"),
        ("-Tour", &long, "'@quoted", ""),
        ("007", E, "Say \"when\", then; go", "a b"),
        ("", E, "'Tis", ""),
    ] {
        let expires_at = Some(never);
        let (permanent, forward_query) = (tags.is_empty(), !tags.is_empty());
        let (password, max_visits) = if permanent { ("open sesame", None) } else { ("", Some(3)) };
        let new = NewLink { url, alias, title, tags, expires_at, permanent, forward_query, password, max_visits };
        scene.make(Some(scene.owner), new).await.unwrap();
    }
    scene.set_status(scene.admin, "007", Status::Malicious).await.unwrap();
    scene.set_status(scene.admin, "-tour", Status::Disabled).await.unwrap();
    let before = stored(&scene).await;

    for language in Language::all() {
        let file = export(&scene, language).await;
        assert!(String::from_utf8_lossy(&file).contains(",'=SUM(A1),"));
        match &scene.keyspace {
            Some(keyspace) => keyspace.empty("link").await,
            None => scene.sql("truncate link").await,
        }

        let report = scene.import(scene.admin, file).await.unwrap();

        assert_eq!((report.imported, report.refused.count(), report.notes.count()), (1_104, 0, 0));
        assert!(report.ignored.is_empty(), "{language:?}: {:?}", report.ignored);
        assert_eq!(stored(&scene).await, before);
    }
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_sheet_that_was_typed_in_japanese_is_read(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let file = format!("コード,リンク先,状態,恒久リダイレクト,有効期限\n春公演,{E},無効,はい,2030年4月5日 13:00");

    scene.import(scene.owner, file).await.unwrap();

    let link = scene.get("春公演").await;
    assert_eq!((link.status, link.permanent), (Status::Disabled, true));
    assert_eq!(link.expires_at.unwrap().to_string(), "2030-04-05 13:00:00 UTC");
}

#[sqlx::test(migrations = "../../migrations")]
async fn each_row_that_is_not_taken_is_reported_with_its_line(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    scene.shorten("taken", "https://example.net").await.unwrap();
    let long = "a".repeat(7_981);
    let file = format!(
        "code,url,expires_at,status\n\
         good,{E}\n\
         \n\
         api,{E}\n\
         script,javascript:1\n\
         good,{E}/other\n\
         taken,{E}\n\
         ,{E}\n\
         vague,{E},01/02/2030\n\
         odd,{E},,pending\n\
         empty,n/a\n\
         long, {E}/{long}\n\
         last,example.com/page"
    );

    let report = scene.import(scene.owner, file).await.unwrap();

    assert_eq!((report.imported, lines(&report.refused)), (2, Vec::from_iter(4..=12)));
    assert_eq!(scene.get("taken").await.target.host(), "example.net");
    assert_eq!(scene.get("good").await.target.as_str(), "https://example.com/");
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_unreadable_detail_is_noted_and_does_not_cost_the_link(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let tag = "t".repeat(51);
    let file = format!("code,url,created_at,clicks,tags\none,{E},01/02/2024\ntwo,{E},,1.2K\nsix,{E},,,{tag}");

    let report = scene.import(scene.owner, file).await.unwrap();

    assert_eq!((report.imported, lines(&report.notes)), (3, vec![2, 3, 4]));
}

#[sqlx::test(migrations = "../../migrations")]
async fn importing_twice_even_at_once_does_no_harm(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let run = async |actor| scene.import(actor, many(50)).await.unwrap();

    let (one, other) = tokio::join!(run(scene.owner), run(scene.owner));

    assert_eq!((one.imported + other.imported, one.already_here + other.already_here), (50, 50));
    assert_eq!(scene.get("link0").await.clicks, 7);
    assert_eq!(run(scene.stranger).await.refused.count(), 50);
}

#[sqlx::test(migrations = "../../migrations")]
async fn an_import_is_no_way_round_the_limit_or_the_deny_list(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    assert_eq!(invalid_field(scene.import(scene.owner, many(1_001)).await), "file");

    scene.sql("insert into host_rule values ('deny', 'moc.elpmaxe.', true)").await;
    let report = scene.import(scene.owner, many(1)).await.unwrap();

    assert_eq!((lines(&report.refused), scene.all_links().await.len()), (vec![2], 0));
}

#[sqlx::test(migrations = "../../migrations")]
async fn the_limit_counts_links_and_not_lines(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let file = |count| {
        let names: Vec<_> = (1..count).map(|number| format!("https://bit.ly/a-longer-name-{number}")).collect();
        format!("Link,Custom Link,Destination URL\nbit.ly/own,{},{E}", names.join(" "))
    };
    assert_eq!(invalid_field(scene.import(scene.owner, file(1_200)).await), "file");
    assert_eq!(scene.all_links().await.len(), 0);
    assert_eq!(scene.import(scene.owner, file(1_000)).await.unwrap().imported, 1_000);
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_workbook_is_imported_with_its_dates(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let sheet = rows(&format!("code,url,created_at,expires_at\ntour,{E},45352.375,a date"));

    let report = scene.import(scene.owner, workbook(&[&sheet])).await.unwrap();

    assert_eq!((report.imported, report.notes.count()), (1, 0));
    let link = scene.get("tour").await;
    assert_eq!(link.created_at.to_string(), "2024-03-01 09:00:00 UTC");
    assert_eq!(link.expires_at.unwrap().to_string(), "2026-01-02 00:00:00 UTC");
}

#[sqlx::test(migrations = "../../migrations")]
async fn a_time_is_on_the_sites_clock_unless_it_says_otherwise(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let cells = ["2028-04-05 15:00", "46848.625", "2028-04-05 13:00 UTC", "2028-04-05T13:00:00Z", "1838552400"];
    let rows = cells.iter().chain(&["2028-03-26 02:30"]).enumerate().map(|(n, cell)| format!("link{n},{E},{cell}\n"));
    let file = format!("code,url,expires_at\n{}", rows.collect::<String>());
    let (encoding, berlin) = (Encoding::parse("").unwrap(), TimeZone::parse("Europe/Berlin").unwrap());

    let report = scene.links.import(&scene.limiter, caller(Some(scene.owner)), file, encoding, berlin).await.unwrap();

    assert_eq!(scene.count_links(|link| link.expires_at == "2028-04-05T13:00:00Z".parse().ok()).await, 5);
    assert_eq!(lines(&report.refused), [7], "the clocks skip that hour");
}

#[sqlx::test(migrations = "../../migrations")]
async fn columns_past_the_hundredth_are_reported(_: PgPoolOptions, options: PgConnectOptions) {
    let scene = Scene::new(options).await;
    let gap = ",".repeat(120);
    let csv = format!("code,url,ip{gap}title\ntour,{E},{gap}Tour");
    let far = r#"<c r="ZZ1" t="inlineStr"><is><t>title</t></is></c></row>"#;
    let xlsx = workbook(&[&rows(&format!("code,url,ip\ntour,{E}")).replacen("</row>", far, 1)]);

    for file in [csv.into_bytes(), xlsx] {
        let report = scene.import(scene.owner, file).await.unwrap();
        assert_eq!(Language::english().say(report.ignored), "all after the 100th; ip");
    }
}
