//! Screening targets against a stand-in for Web Risk.

use base::secret::hash;
use serde_json::json;
use sqlx::PgPool;

use crate::{
    process::{Process, until},
    shortener::{LINKS, TARGET},
    site::Site,
    visitor::{Visitor, text},
    web_risk_stand_in::{KEY, WebRisk},
};

const LURE: &str = "https://login.BANK.example/secure/./%61ccount/page.html?id=7#top";
const LURES_ENTRY: &str = "bank.example/secure/";

/// The site has its copy of the lists, which hold `LURE`.
async fn scene(db: PgPool) -> (Site, WebRisk, Visitor, Process) {
    let web_risk = WebRisk::start().await;
    web_risk.list(LURES_ENTRY, 4);
    let site = Site::start_with(db, &[("ZASEKI_WEB_RISK_KEY", KEY), ("ZASEKI_WEB_RISK_URL", &web_risk.url)]).await;
    let (admin, worker) = (site.staff("admin").await, site.worker_without_mail());
    until_lists_are_updated(&site).await;
    (site, web_risk, admin, worker)
}

async fn until_lists_are_updated(site: &Site) {
    site.until_there_are(3, "threat_list where next_update > now() + interval '10 minutes'").await;
}

async fn update_lists(site: &Site) {
    site.sql("update threat_list set next_update = now()").await;
    until_lists_are_updated(site).await;
}

async fn until_all_is_screened(site: &Site) {
    site.until_there_are(0, "job where key like 'screen-%' and done_at is null").await;
    site.until_there_are(0, "link_to_screen").await;
    site.until_there_are(1, "threat_sweep where swept = newest").await;
}

#[sqlx::test(migrations = "../migrations")]
async fn a_listed_target_is_refused_and_only_a_matching_prefix_leaves_the_site(db: PgPool) {
    let (site, web_risk, admin, _worker) = scene(db).await;
    let searches = || web_risk.lists().heard.iter().filter(|request| request.contains("hashes:search")).count();
    admin.alias("tour").await;
    until_all_is_screened(&site).await;
    assert_eq!(searches(), 0);

    let refusal = admin.post(LINKS, json!({ "url": LURE })).await.problem(422, "invalid");
    assert!(refusal["field"] == "url" && text(&refusal["detail"]).contains("Web Risk"), "{refusal}");
    admin.patch(&format!("{LINKS}/tour"), json!({ "url": LURE })).await.problem(422, "invalid");
    assert_eq!((site.count("link").await, site.guest.follow("tour").await), (1, TARGET.to_owned()));
    assert_eq!(searches(), 1, "an answer is kept until it expires");

    web_risk.lists().prefixes.insert(hash("innocent.example/")[..4].to_vec());
    update_lists(&site).await;
    let code = admin.shorten(json!({ "url": "https://innocent.example/" })).await;
    until_all_is_screened(&site).await;
    assert_eq!(admin.link(&code).await["status"], "active");
    assert!(searches() > 1 && web_risk.lists().heard.iter().all(|request| !request.contains("example")));
}

#[sqlx::test(migrations = "../migrations")]
async fn a_link_whose_target_is_listed_later_is_stopped_and_stays_so(db: PgPool) {
    let (site, web_risk, admin, _worker) = scene(db).await;
    let rows = String::from_iter((0..1_100).map(|number| format!("link-{number},https://example.net/{number}\n")));
    let file = format!("code,url\n{rows}lure,{LURE}\nzzz,https://turned.example/gift\n");
    admin.submit_parts("/links/import", &[("file", &file)]).await.expect(200);
    site.guest.until_it_answers("lure", 410).await;
    until_all_is_screened(&site).await;
    site.guest.follow("zzz").await;

    web_risk.list("turned.example/", 7);
    web_risk.lists().prefixes.remove(&hash(LURES_ENTRY)[..4]);
    update_lists(&site).await;

    site.guest.until_it_answers("zzz", 410).await;
    assert_eq!((site.count("link where status = 'malicious'").await, site.count("threat_prefix").await), (2, 1));
    admin.get("/admin/audit").await.says("Google Web Risk lists its target");
    admin.patch(&format!("{LINKS}/zzz"), json!({ "status": "active" })).await.problem(422, "invalid");
    admin.change("lure", json!({ "status": "active" })).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn while_web_risk_is_down_or_switched_off_a_link_is_made_and_it_is_screened_later(db: PgPool) {
    let (site, web_risk, admin, _worker) = scene(db).await;
    web_risk.lists().is_down = true;
    admin.shorten(json!({ "url": LURE, "alias": "first" })).await;
    until("the worker has tried too", async || (web_risk.lists().heard.len() >= 5).then_some(())).await;
    site.guest.follow("first").await;
    web_risk.lists().is_down = false;
    site.guest.until_it_answers("first", 410).await;

    admin.submit("/admin/features", &[("screening", "0")]).await.expect(303);
    let second = json!({ "url": LURE, "alias": "second" });
    until("it is let through", async || (admin.post(LINKS, second.clone()).await.status == 201).then_some(())).await;
    admin.submit("/admin/features", &[("screening", "100")]).await.expect(303);
    site.guest.until_it_answers("second", 410).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn a_copy_that_fails_its_checksum_is_fetched_whole(db: PgPool) {
    let (site, _web_risk, admin, _worker) = scene(db).await;
    site.sql("update threat_prefix set prefix = 'torn'; update threat_list set next_update = now()").await;

    site.until_there_are(1, "threat_list where token = ''").await;
    update_lists(&site).await;

    assert_eq!(site.count("threat_prefix where prefix = 'torn'").await, 0);
    admin.post(LINKS, json!({ "url": LURE })).await.problem(422, "invalid");
}
