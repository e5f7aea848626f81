//! What the pages under /links do that the API does not.

use reqwest::Method;
use serde_json::json;
use sqlx::PgPool;

use crate::{
    mailbox::Mailbox,
    process::until,
    shortener::{LINKS, TARGET},
    site::Site,
};

#[sqlx::test(migrations = "../migrations")]
async fn the_form_adds_a_missing_scheme_and_makes_one_link_when_sent_twice(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let once = operator.get("/links").await.input("once");
    let form = [("once", &*once), ("url", "example.com/page")];

    let share = operator.submit("/links", &form).await.redirect();

    assert_eq!(operator.submit("/links", &form).await.redirect(), share);
    let code = share.split('/').nth(2).unwrap();
    operator.get(&share).await.expect(200).says(&format!("tickets.example/{code}"));
    assert_eq!(site.guest.follow(code).await, "https://example.com/page");
}

#[sqlx::test(migrations = "../migrations")]
async fn each_link_has_a_qr_code_of_its_own_as_svg_and_as_png(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    operator.alias("tour").await;
    operator.alias("春公演").await;

    for (file, content_type, opening) in
        [("qr.svg", "image/svg+xml", &b"<svg xmlns="[..]), ("qr.png", "image/png", b"\x89PNG\r\n\x1a\n")]
    {
        let image = async |code| {
            let request = site.guest.request(Method::GET, &format!("/links/{code}/{file}"));
            let response = request.send().await.unwrap();
            assert_eq!(response.headers()["content-type"], content_type);
            response.bytes().await.unwrap()
        };
        let (tour, spring) = (image("tour").await, image("春公演").await);
        assert!(tour.starts_with(opening) && spring.starts_with(opening));
        assert_ne!(tour, spring);
        site.guest.get(&format!("/links/nothing/{file}")).await.expect(404);
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn our_export_imported_into_an_empty_site_gives_the_same_links(db: PgPool) {
    let mut site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let detailed = json!({
        "url": "https://example.com/?a=1,2#x", "alias": "春公演", "title": "=Spring, \"live\"",
        "tags": ["print", "春"], "permanent": true, "forward_query": true,
        "expires_at": "2999-01-01T00:00:00Z",
    });
    let codes = [
        operator.shorten(detailed).await,
        operator.shorten(json!({ "url": TARGET })).await,
        operator.shorten(json!({ "url": TARGET, "alias": "-Off" })).await,
    ];
    operator.change("-off", json!({ "status": "disabled" })).await;
    let links = futures::future::join_all(codes.iter().map(|code| operator.link(code))).await;
    let export = operator.get("/links/export.csv").await.expect(200).text;
    site.stop_apps().await;
    site.sql("truncate link, link_change cascade").await;
    site.kv.flush();
    site.guest = site.guest.clone().at(&site.add_app());
    let operator = site.sign_in("operator").await;
    site.guest.get(&format!("/{}", codes[1])).await.expect(404);

    let form = [("file", &*export)];
    operator.submit_parts("/links/import", &form).await.expect(200).says("Imported 3 links");

    for (code, link) in codes.iter().zip(links) {
        assert_eq!(operator.link(code).await, link);
    }
    site.guest.until_it_answers(&codes[1], 302).await;
    assert_eq!(operator.get("/links/export.csv").await.text, export);
    operator.submit_parts("/links/import", &form).await.expect(200).says("Already here: 3");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_deny_entry_stops_the_links_that_it_names_until_it_is_removed(db: PgPool) {
    let site = Site::start(db).await;
    let (admin, _worker) = (site.staff("admin").await, site.worker(&Mailbox::down()));
    for (alias, host) in [("host", "bad"), ("below", "www.bad"), ("beside", "notbad")] {
        admin.shorten(json!({ "url": format!("https://{host}.example/"), "alias": alias })).await;
        site.guest.follow(alias).await;
    }
    let screened = "job where done_at is not null";
    until("the links are screened", async || (site.count(screened).await == 3).then_some(())).await;

    let form = [("list", "deny"), ("file", "# A hosts file\n0.0.0.0 bad.example\n")];
    let review = admin.get(&admin.submit_parts("/links/hosts", &form).await.redirect()).await;
    review.says("This stops 2 links: below, host.");
    admin.submit("/links/hosts/deny", &[("draft", &review.input("draft"))]).await.expect(303);

    site.guest.until_it_answers("host", 410).await;
    site.guest.until_it_answers("below", 410).await;
    assert_eq!(admin.link("below").await["status"], "malicious");
    assert_eq!(admin.link("beside").await["status"], "active");
    admin.post(LINKS, json!({ "url": "https://bad.example/new" })).await.problem(422, "invalid");

    for words in ["Removed bad.example, which brought back 2 links.", "That host is no longer on the list."] {
        let removed = admin.submit("/links/hosts/remove", &[("list", "deny"), ("host", "bad.example")]).await;
        assert_eq!(removed.flash().unwrap().1, words);
    }
    site.guest.until_it_answers("below", 302).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn the_sites_own_host_cannot_be_denied(db: PgPool) {
    let site = Site::start(db).await;
    let form = [("list", "deny"), ("hosts", "tickets.example")];
    site.staff("admin").await.submit_parts("/links/hosts", &form).await.expect(422).says("cannot be denied");
    assert_eq!(site.count("host_rule").await, 0);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_inbox_shows_the_target_that_was_reported_and_the_owner(db: PgPool) {
    let site = Site::start(db).await;
    let (door, operator) = (site.staff("door").await, site.staff("operator").await);
    door.alias("tour").await;
    for number in 1..=7 {
        site.guest.submit("/links/tour/report", &[("reason", &format!("Reason {number}"))]).await.expect(303);
    }
    door.change("tour", json!({ "url": "https://harmless.example/" })).await;

    let inbox = operator.get("/links/reports").await;

    for words in [TARGET, "now leads to https://harmless.example/", "door@example.com", "Reason 1", "Reason 7"] {
        inbox.says(words);
    }
}

#[sqlx::test(migrations = "../migrations")]
async fn a_stale_link_form_says_what_changed_and_saves_nothing(db: PgPool) {
    let site = Site::start(db).await;
    let (operator, path) = (site.staff("operator").await, "/links/tour/manage");
    operator.alias("tour").await;
    let opened = operator.get(path).await.input("was");
    operator.change("tour", json!({ "url": "https://example.org/new", "title": "Theirs" })).await;
    let save = async |was: &str, url| operator.submit(path, &[("was", was), ("url", url), ("title", "Mine")]).await;

    let again = save(&opened, TARGET).await.expect(412);

    again.says("Title is now “Theirs”");
    assert_eq!((again.input("title").as_str(), again.input("url").as_str()), ("Mine", "https://example.org/new"));
    assert_eq!(operator.link("tour").await["title"], "Theirs");
    for tone in ["Good", "Info"] {
        assert_eq!(save(&again.input("was"), "https://example.org/new").await.flash().unwrap().0, tone);
    }
    assert_eq!(operator.link("tour").await["title"], "Mine");
}

#[sqlx::test(migrations = "../migrations")]
async fn a_stale_settings_form_undoes_nothing(db: PgPool) {
    let site = Site::start(db).await;
    let (admin, path) = (site.staff("admin").await, "/links/settings");
    admin.submit(path, &[("makers", "anyone")]).await.expect(303);
    let was = admin.get(path).await.input("was");
    admin.submit(path, &[("was", &was), ("makers", "staff")]).await.expect(303);

    admin.submit(path, &[("was", &was), ("makers", "confirmed")]).await.expect(412).says("is now “Staff only”");
    assert_eq!(site.count("link_policy where makers = 'staff'").await, 1);

    assert_eq!(admin.submit(path, &[("was", &was), ("makers", "anyone")]).await.flash().unwrap().0, "Info");
    assert_eq!(site.count("link_policy where makers = 'staff'").await, 1);
}

#[sqlx::test(migrations = "../migrations")]
async fn the_header_counts_reports_for_operators_only_and_no_further_than_a_hundred(db: PgPool) {
    let site = Site::start(db).await;
    let (door, operator) = (site.staff("door").await, site.staff("operator").await);
    door.alias("tour").await;
    site.sql(
        "insert into link_report (code, reason, target) select 'tour', n::text, '' from generate_series(1, 150) as n",
    )
    .await;

    operator.with("accept", "text/html").get("/").await.says("100+ reports");
    assert!(!door.with("accept", "text/html").get("/").await.expect(200).text.contains("/links/reports"));
}

#[sqlx::test(migrations = "../migrations")]
async fn an_export_and_the_report_on_an_import_are_in_the_language_that_was_asked_for(db: PgPool) {
    let site = Site::start(db).await;
    let operator = site.staff("operator").await;
    let in_japanese = operator.with("accept-language", "ja");
    operator.alias("tour").await;

    let english = operator.get("/links/export.csv").await.text;
    let japanese = in_japanese.get("/links/export.csv").await.text;

    let (english, japanese) = (english.split_once('\n').unwrap(), japanese.split_once('\n').unwrap());
    assert!(english.0.contains("code,short_url,url,") && japanese.0.contains("コード,短縮URL,リンク先URL,"));
    assert_eq!(english.1, japanese.1);
    let file = format!("code,url\nnew,{TARGET}\nnew,{TARGET}");
    let report = in_japanese.submit_parts("/links/import", &[("file", &file)]).await.expect(200);
    report.says("1件のリンクを取り込みました。");
    report.says("コード「new」は2行目にもあります。");
}
