//! A site that moves its links to Cassandra, and then serves them from an app that has no PostgreSQL.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use serde_json::json;
use sqlx::PgPool;

use crate::{
    mailbox::Mailbox,
    process::{Process, until},
    shortener::{LINKS, TARGET},
    site::{PUBLIC_URL, Site},
};

#[sqlx::test(migrations = "../migrations")]
#[ignore = "needs Cassandra"]
async fn links_are_moved_and_then_made_and_followed_without_the_database(db: PgPool) {
    let mut site = Site::start(db).await;
    let (script, admin) = (site.token_holder().await, site.staff("admin").await);
    site.sql("update link_policy set makers = 'anyone'").await;
    script.alias("before").await;
    let (node, keyspace) = (std::env::var("ZASEKI_TEST_CASSANDRA").unwrap(), site.id().await.simple());
    site.set(
        "ZASEKI_LINK_STORE",
        &format!("cassandra://cassandra:cassandra@{node}/site_{keyspace}?region=east&tls=true"),
    );
    site.set("SSL_CERT_FILE", &std::env::var("SSL_CERT_FILE").unwrap());
    let admin = admin.at(&site.add_app());

    let moved = site.command("links").arg("move").output().unwrap();
    let said = String::from_utf8(moved.stdout).unwrap();
    assert!(moved.status.success() && said.starts_with("Copying: 1 of about 1 links\nComparing: 1 of"), "{said}");
    script.post(LINKS, json!({ "url": TARGET })).await.expect(503);
    let forgetful = site.command("serve").env_remove("ZASEKI_LINK_STORE").output().unwrap();
    assert!(String::from_utf8(forgetful.stderr).unwrap().contains("ZASEKI_LINK_STORE must be set"));

    let mut serve = site.command("serve");
    serve.args(["--role", "links", "--listen", "127.0.0.1:0"]).env_remove("DATABASE_URL");
    let mut alone = Process(serve.stdout(Stdio::piped()).spawn().unwrap());
    let listening = BufReader::new(alone.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let script = script.at(listening.strip_prefix("Listening on ").unwrap());
    let browser = script.with("user-agent", "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Firefox/140.0");
    let code = site.without_database(async {
        let code = script.shorten(json!({ "url": TARGET, "expires_at": "2099-01-01T00:00" })).await;
        assert_eq!([browser.follow("before").await, browser.follow(&code).await], [TARGET; 2]);
        until("the click is counted", async || (script.link(&code).await["clicks"] == 1).then_some(())).await;
        script.change("before", json!({ "status": "disabled" })).await;
        script.get("/unknown").await.expect(404);
        assert_eq!(script.get("/readyz/links").await.expect(200).json(), json!({ "store": "up" }));
        assert_eq!(
            script.get("/links/report/before").await.expect(307).header("location"),
            format!("{PUBLIC_URL}/links/report/before")
        );
        code
    });
    let code = code.await;

    admin.until_it_answers("before", 410).await;
    site.sql("insert into host_rule values ('deny', 'moc.elpmaxe.', true)").await;
    let _worker = site.worker(&Mailbox::start().await);
    script.until_it_answers(&code, 410).await;
    until("the edit is audited", async || {
        (site.count("audit_entry where action = 'changed-link'").await == 1).then_some(())
    })
    .await;

    site.sql("delete from api_token").await;
    until("the token has ended", async || (script.get(&format!("{LINKS}/before")).await.status == 401).then_some(()))
        .await;
}
