//! Sending link events to Kafka, apart from every request.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use links::events::{Event, Events};
use metrics::{Counter, counter};
use rskafka::{
    client::{
        Client, ClientBuilder,
        partition::{Compression, PartitionClient, UnknownTopicHandling},
    },
    record::Record,
};
use tokio::{
    sync::mpsc::Receiver,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

const TOPIC: &str = "zaseki-link-events";
/// More than one batch of clicks can hold. Full, it takes about 50 MB.
const ROOM: usize = 250_000;
/// Even with the longest codes and hosts, well within the megabyte that a broker takes by default.
const EVENTS_AT_ONCE: usize = 1_000;
/// The client would try for ever.
const PATIENCE: Duration = Duration::from_secs(10);
const WHEN_STOPPING: Duration = Duration::from_secs(3);

pub fn events_that_were(outcome: &'static str) -> Counter {
    counter!("zaseki_link_events_total", "outcome" => outcome)
}

pub struct Producer {
    brokers: Vec<String>,
    waiting: Receiver<Event>,
    /// Taken from `waiting`, and not known to have arrived.
    in_hand: Vec<Event>,
    /// Empty until it has connected. They take batches in turn.
    partitions: Vec<PartitionClient>,
}

impl Producer {
    pub fn new(brokers: Vec<String>) -> (Events, Self) {
        let (events, waiting) = Events::new(ROOM, events_that_were("dropped"));
        (events, Self { brokers, waiting, in_hand: Vec::new(), partitions: Vec::new() })
    }

    /// Once `finished` says that no more will come, it sends what it quickly can.
    pub async fn run(mut self, finished: CancellationToken) {
        finished.run_until_cancelled(self.send_all()).await;
        self.waiting.close();
        if timeout(WHEN_STOPPING, self.send_all()).await.is_err() {
            let dropped = self.in_hand.len() + self.waiting.len();
            tracing::warn!(dropped, "stopping with events that Kafka has not taken");
        }
    }

    /// A batch that fails goes again with the same ids, since it may have arrived.
    async fn send_all(&mut self) {
        while !self.in_hand.is_empty() || self.waiting.recv_many(&mut self.in_hand, EVENTS_AT_ONCE).await > 0 {
            match timeout(PATIENCE, self.send()).await.context("it did not answer").flatten() {
                Ok(()) => events_that_were("sent").increment(std::mem::take(&mut self.in_hand).len() as u64),
                Err(error) => {
                    tracing::warn!("cannot send events to Kafka: {error:#}");
                    events_that_were("retried").increment(self.in_hand.len() as u64);
                    self.partitions.clear();
                    sleep(Duration::from_secs(1)).await;
                }
            }
        }
    }

    async fn send(&mut self) -> Result<()> {
        if self.partitions.is_empty() {
            self.partitions = connect(self.brokers.clone()).await?;
        }
        let records = self.in_hand.iter().map(record).collect::<Result<_>>()?;
        self.partitions.rotate_left(1);
        self.partitions[0].produce(records, Compression::NoCompression).await?;
        Ok(())
    }
}

fn record(event: &Event) -> Result<Record> {
    Ok(Record { key: None, value: Some(serde_json::to_vec(event)?), headers: Default::default(), timestamp: event.at })
}

async fn connect(brokers: Vec<String>) -> Result<Vec<PartitionClient>> {
    let client = ClientBuilder::new(brokers).client_id("zaseki").build().await?;
    let mut partitions = Vec::new();
    for number in partitions_of_the_topic(&client).await? {
        partitions.push(client.partition_client(TOPIC, number, UnknownTopicHandling::Retry).await?);
    }
    ensure!(!partitions.is_empty(), "{TOPIC} has no partitions");
    Ok(partitions)
}

async fn partitions_of_the_topic(client: &Client) -> Result<Vec<i32>> {
    loop {
        if let Some(topic) = client.list_topics().await?.into_iter().find(|topic| topic.name == TOPIC) {
            return Ok(Vec::from_iter(topic.partitions));
        }
        // With as many partitions and replicas as the brokers' defaults say.
        client.controller_client()?.create_topic(TOPIC, -1, -1, 5_000).await.context("cannot make the topic")?;
        sleep(Duration::from_millis(500)).await;
    }
}
