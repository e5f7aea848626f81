//! Following a short link, and the pages that it can end on.

use serde_json::json;
use sqlx::PgPool;

use crate::{
    shortener::{LINKS, TARGET},
    site::{PUBLIC_URL, Site},
    valkey::Valkey,
};

#[sqlx::test(migrations = "../migrations")]
async fn location_is_the_target_byte_for_byte(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let unchanged = ["https://example.com/?abc#123", "https://example.com/a%20b", "https://example.com/?a+1&b=x%2By"];
    let normalised = [
        ("https://日本語.jp/席", "https://xn--wgv71a119e.jp/%E5%B8%AD"),
        ("\u{3000} https://example.com/a \u{3000}", "https://example.com/a"),
    ];

    for (url, location) in unchanged.map(|url| (url, url)).into_iter().chain(normalised) {
        let code = operator.shorten(json!({ "url": url })).await;
        assert_eq!(site.guest.follow(&code).await, location);
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn an_alias_is_reached_as_people_type_and_paste_it(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    operator.alias("tour").await;
    operator.alias("春公演").await;

    for typed in ["tour", "tour/", "tour?fbclid=x", "Tour", "ｔｏｕｒ", "春公演"] {
        assert_eq!(site.guest.follow(typed).await, TARGET, "{typed}");
    }
    let short_url = format!("{PUBLIC_URL}/%E6%98%A5%E5%85%AC%E6%BC%94");
    assert_eq!(operator.link("春公演").await["short_url"], short_url);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_browser_keeps_no_302_and_a_301_only_briefly(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    operator.alias("tour").await;
    assert_eq!(site.guest.get("/tour").await.expect(302).header("cache-control"), "private, no-store");

    operator.change("tour", json!({ "permanent": true })).await;

    let answer = site.guest.get("/tour").await.expect(301);
    assert_eq!(answer.header("location"), TARGET);
    assert_eq!(answer.header("cache-control"), "private, max-age=60");
}

#[sqlx::test(migrations = "../migrations")]
async fn the_visitors_query_goes_after_the_targets_and_before_its_fragment(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;

    for (url, location) in [
        ("https://example.com/", "https://example.com/?b=x%2By+z"),
        ("https://example.com/?a=1#top", "https://example.com/?a=1&b=x%2By+z#top"),
        ("https://example.com/#/page?a", "https://example.com/?b=x%2By+z#/page?a"),
    ] {
        let code = operator.shorten(json!({ "url": url, "forward_query": true })).await;
        assert_eq!(site.guest.follow(&format!("{code}?b=x%2By+z")).await, location);
        assert_eq!(site.guest.follow(&code).await, url);
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_link_that_leads_nowhere_gets_a_page_that_no_browser_keeps(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    for (alias, changes) in [
        ("off", json!({ "status": "disabled" })),
        ("bad", json!({ "status": "malicious" })),
        ("old", json!({ "expires_at": "2020-01-01T00:00:00Z" })),
    ] {
        operator.alias(alias).await;
        operator.change(alias, changes).await;
    }

    for (path, status, words) in [
        ("/nothing", 404, "no such link"),
        ("/nothing+", 404, "no such link"),
        ("/%ff%00", 404, "no such link"),
        ("/off", 410, "has been disabled"),
        ("/bad", 410, "harmful"),
        ("/bad+", 410, "harmful"),
        ("/old", 410, "has expired"),
    ] {
        let page = site.guest.get(path).await.expect(status);
        page.says(words);
        assert!(page.header("content-type").starts_with("text/html"));
        assert!(!page.text.contains(TARGET), "{path}");
        assert_eq!(page.header("cache-control"), "private, no-store", "{path}");
    }
    let posted = site.guest.submit("/nothing", &[]).await.expect(405);
    posted.says("does not take that method");
    assert_eq!(posted.header("allow"), "GET,HEAD");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_plus_shows_where_a_link_leads_without_going_there(db: PgPool) {
    let site = Site::start(db).await;
    let new = json!({ "url": "https://日本語.jp/席?<b x>", "alias": "seat" });
    site.staff("operator").await.shorten(new).await;

    let page = site.guest.get("/seat+").await.expect(200);

    page.says("https://日本語.jp/席");
    page.says("https://xn--wgv71a119e.jp/%E5%B8%AD");
    page.says(&format!("{PUBLIC_URL}/links/seat/report"));
    assert!(!page.text.contains("<b x>"));
    assert_eq!((page.header("location"), page.header("cache-control")), ("", "private, no-store"));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_redirect_touches_no_session_and_a_repeat_asks_no_cache(db: PgPool) {
    let cache = Valkey::start().await;
    let site = Site::start_with(db, &[("ZASEKI_CACHE_URL", &cache.url())]).await;
    let operator = site.staff("operator").await;
    operator.alias("tour").await;
    let session_reads = site.kv.calls("get");
    operator.follow("tour").await;
    let cache_reads = cache.calls("get");

    for path in ["/tour", "/tour/", "/tour+"] {
        assert_eq!(operator.get(path).await.header("set-cookie"), "");
    }

    assert_eq!((site.kv.calls("get"), cache.calls("get")), (session_reads, cache_reads));
    assert!(operator.is_signed_in().await);
    operator.get("/nothing").await.expect(404);
    assert!(site.kv.calls("get") > session_reads && cache.calls("get") > cache_reads);
}

#[sqlx::test(migrations = "../migrations")]
async fn a_host_of_their_own_serves_links_and_sends_pages_to_the_site(db: PgPool) {
    let site = Site::start_with(db, &[("ZASEKI_LINK_URL", "https://go.example")]).await;
    let (operator, there) = (site.staff("operator").await, site.guest.with("host", "go.example"));
    operator.alias("tour").await;

    assert_eq!(operator.link("tour").await["short_url"], "https://go.example/tour");
    assert_eq!(there.follow("tour").await, TARGET);
    for path in ["/", "/auth/sign-in?next=/links", "/links/tour/report"] {
        let answer = there.get(path).await.expect(307);
        assert_eq!(answer.header("location"), format!("{PUBLIC_URL}{path}"));
    }
    there.get("/readyz").await.expect(200);
    site.guest.with("host", "tickets.example").get("/").await.expect(200);
    operator.with("host", "go.example").post("/shorten", json!({ "url": TARGET })).await.expect(201);
    operator.post(LINKS, json!({ "url": "https://go.example/tour" })).await.problem(422, "invalid");
}

#[sqlx::test(migrations = "../migrations")]
async fn what_a_sentence_sticks_to_a_link_does_not_break_it(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    operator.alias("tour").await;
    operator.alias("春公演").await;

    for stuck in [
        ")",
        "）",
        "」です。",
        ".",
        "),",
        "%20now",
        "%22%3E",
        "\u{200b}",
        "\u{3164}",
        "™",
        "/)",
        "](http://a.example/b)",
    ] {
        for alias in ["tour", "春公演"] {
            assert_eq!(site.guest.follow(&format!("{alias}{stuck}")).await, TARGET, "{stuck}");
        }
    }
    site.guest.get("/tour+)").await.expect(200).says("Where this link leads");
    for other in ["/tour.txt", "/tour/dates", "/tours)", "/)tour"] {
        site.guest.get(other).await.expect(404);
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_code_of_an_older_kind_still_works(db: PgPool) {
    let site = Site::start(db).await;
    site.sql(
        "insert into link (code, spelling, target, host_key, permanent, forward_query, title, tags, imported_clicks, created_at)
         select lower(name), name, 'https://example.com/tour', 'moc.elpmaxe.', false, false, '', '{}', 0, now()
         from unnest(array['0OIl1uUoLiX', 'tour\u{fe0f}']) as name",
    )
    .await;

    for typed in ["0OIl1uUoLiX", "0oil1uuolix", "tour\u{fe0f}"] {
        assert_eq!(site.guest.follow(typed).await, TARGET);
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn the_page_that_a_link_ends_on_is_in_the_visitors_language_and_a_redirect_has_none(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    operator.alias("tour").await;
    operator.alias("off").await;
    operator.change("off", json!({ "status": "disabled" })).await;
    let visitor = site.guest.with("accept-language", "ja");

    for (path, status, words) in [
        ("/tour+", 200, "リンク先へ進む"),
        ("/off", 410, "このリンクは現在ご利用いただけません。"),
        ("/nothing", 404, "URLに誤りがないかご確認ください。"),
    ] {
        let page = visitor.get(path).await.expect(status);
        page.says(words);
        assert_eq!(page.header("content-language"), "ja");
        assert!(page.header("vary").to_lowercase().contains("accept-language"));
    }
    visitor.with("cookie", "zaseki_language=en").get("/tour+").await.says("Go there");
    assert_eq!(visitor.get("/tour").await.expect(302).header("content-language"), "");
}
