//! Link events, through a real Kafka into the real ClickHouse engine.

use nix::sys::signal::Signal;
use rskafka::client::{
    ClientBuilder,
    partition::{Compression, UnknownTopicHandling},
};
use serde_json::{Value, json};
use sqlx::PgPool;

use crate::{
    engines::{Kafka, clickhouse},
    process::{free_port, until},
    shortener::TARGET,
    site::Site,
    visitor::Visitor,
};

const PHONE: &str =
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1";
const ADDRESS: &str = "203.0.113.77";

async fn click(visitor: &Visitor, code: &str, times: usize) {
    for _ in 0..times {
        assert_eq!(visitor.follow(code).await, TARGET);
    }
}

async fn events_that_were(site: &Site, outcome: &str) -> u64 {
    let (metrics, series) = (site.guest.get("/metrics").await.text, format!("events_total{{outcome=\"{outcome}\"}} "));
    metrics.split_once(&series).unwrap().1.lines().next().unwrap().parse().unwrap()
}

/// Sends every message of the topic a second time, as an app does that has not heard back. Returns them, once.
async fn repeat_everything(kafka: &Kafka) -> Vec<Value> {
    let (client, mut events) = (ClientBuilder::new(vec![kafka.address.clone()]).build().await.unwrap(), Vec::new());
    for number in 0..2 {
        let partition =
            client.partition_client("zaseki-link-events", number, UnknownTopicHandling::Error).await.unwrap();
        let (fetched, _) = partition.fetch_records(0, 1..1_000_000, 100).await.unwrap();
        let records = Vec::from_iter(fetched.into_iter().map(|fetched| fetched.record));
        events.extend(
            records.iter().map(|record| serde_json::from_slice::<Value>(record.value.as_ref().unwrap()).unwrap()),
        );
        partition.produce(records, Compression::NoCompression).await.unwrap();
    }
    events
}

#[sqlx::test(migrations = "../migrations")]
#[ignore = "needs ./run engines"]
async fn totals_in_clickhouse_equal_the_clicks_made_though_kafka_was_down_and_each_batch_came_twice(db: PgPool) {
    let port = free_port();
    let brokers = format!("127.0.0.1:{port}");
    let mut site =
        Site::start_with(db, &[("ZASEKI_KAFKA_BROKERS", &brokers), ("ZASEKI_TRUSTED_PROXIES", "127.0.0.1")]).await;
    let operator = site.staff("operator").await;
    let person = site.guest.with("user-agent", PHONE).with("x-forwarded-for", ADDRESS);
    let reader = person.with("referer", "https://www.news.example/story?reader=aki");

    operator.alias("tour").await;
    operator.submit_parts("/links/import", &[("file", &format!("code,url\ngala,{TARGET}"))]).await.expect(200);
    click(&reader, "tour", 20).await;
    let kafka = Kafka::start(port).await;
    until("the first events are sent", async || (events_that_were(&site, "sent").await >= 3).then_some(())).await;

    kafka.process.signal(Signal::SIGSTOP);
    click(&person, "tour", 10).await;
    click(&reader, "gala", 7).await;
    click(&site.guest, "gala", 4).await;
    person.submit("/links/gala/report", &[("reason", "Aki thinks it is spam")]).await.expect(303);
    kafka.process.signal(Signal::SIGCONT);
    assert_eq!(events_that_were(&site, "dropped").await, 0);
    site.stop_apps().await;

    let events = repeat_everything(&kafka).await;
    assert!(events.iter().all(|event| event["version"] == 1));
    assert!(
        [ADDRESS, "Aki", "reader=", "127.0.0.1"].iter().all(|private| !json!(events).to_string().contains(private))
    );
    let queries = [
        include_str!("../../../deploy/clickhouse/top_links.sql"),
        include_str!("../../../deploy/clickhouse/top_referrers.sql"),
        include_str!("../../../deploy/clickhouse/suspicious_makers.sql"),
    ];
    let all_read = format!("{}\n", 2 * events.len());
    let answers = until("ClickHouse has read every message", async || {
        Some(in_clickhouse(&kafka, &queries.concat()).strip_prefix(&all_read)?.to_owned())
    });
    let maker = format!("\"{}\",2,1,1", site.account_id("operator").await);
    assert_eq!(Vec::from_iter(answers.await.lines()), [r#""tour",30"#, r#""gala",7"#, r#""news.example",27"#, &maker]);
}

/// Reads the topic from its start for a moment. Answers with how many rows that made, and then with the queries.
fn in_clickhouse(kafka: &Kafka, queries: &str) -> String {
    let tables = include_str!("../../../deploy/clickhouse/tables.sql")
        .replace("localhost:9092", &kafka.address)
        .replace("'clickhouse'", &format!("'{}'", uuid::Uuid::new_v4()))
        // ClickHouse as a library makes a Kafka table that works, and then says "Shutdown was called".
        .replacen(';', "; -- { serverError LOGICAL_ERROR }", 1)
        // Or copies that arrive together would be merged as they are written, and the queries never meet one.
        .replace(
            "kafka_flush_interval_ms",
            "kafka_max_block_size = 1, kafka_poll_max_batch_size = 1, kafka_flush_interval_ms",
        )
        .replace("CREATE MATERIALIZED", "SYSTEM STOP MERGES link_events; CREATE MATERIALIZED");
    clickhouse(&format!("{tables} SELECT sleep(3) FORMAT Null; SELECT count() FROM link_events; {queries}"))
}
