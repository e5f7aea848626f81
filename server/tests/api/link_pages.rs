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
async fn a_new_deny_entry_disables_the_links_that_lead_there_already(db: PgPool) {
    let site = Site::start(db).await;
    let (admin, _worker) = (site.staff("admin").await, site.worker(&Mailbox::down()));
    for (alias, host) in [("host", "bad"), ("below", "www.bad"), ("beside", "notbad")] {
        admin.shorten(json!({ "url": format!("https://{host}.example/"), "alias": alias })).await;
        site.guest.follow(alias).await;
    }
    let screened = "job where done_at is not null";
    until("the links are screened", async || (site.count(screened).await == 3).then_some(())).await;

    let form = [("list", "deny"), ("file", "# A hosts file\n0.0.0.0 bad.example\n")];
    admin.submit_parts("/links/hosts", &form).await.expect(303);

    site.guest.until_it_answers("host", 410).await;
    site.guest.until_it_answers("below", 410).await;
    assert_eq!(admin.link("below").await["status"], "malicious");
    assert_eq!(admin.link("beside").await["status"], "active");
    admin.post(LINKS, json!({ "url": "https://bad.example/new" })).await.problem(422, "invalid");
}
