-- Reads Zaseki's link events from Kafka, and keeps them. Put your own brokers in kafka_broker_list.

CREATE TABLE link_events_topic (message String)
ENGINE = Kafka
SETTINGS
    kafka_broker_list = 'localhost:9092',
    kafka_topic_list = 'zaseki-link-events',
    kafka_group_name = 'clickhouse',
    kafka_format = 'JSONAsString',
    kafka_flush_interval_ms = 1000;

-- An event can come twice, with the same id. Its copies are merged in time, and at once by a query that says FINAL.
CREATE TABLE link_events (
    kind LowCardinality(String),
    code String,
    at DateTime64(3, 'UTC'),
    id UUID,
    referrer String,
    device LowCardinality(String),
    clicks UInt64,
    host String,
    maker String
)
ENGINE = ReplacingMergeTree
PARTITION BY toYYYYMM(at)
ORDER BY (kind, code, at, id);

CREATE MATERIALIZED VIEW link_events_from_topic TO link_events AS
SELECT
    JSONExtractString(message, 'kind') AS kind,
    JSONExtractString(message, 'code') AS code,
    parseDateTime64BestEffortOrZero(JSONExtractString(message, 'at'), 3, 'UTC') AS at,
    toUUIDOrZero(JSONExtractString(message, 'id')) AS id,
    JSONExtractString(message, 'referrer') AS referrer,
    JSONExtractString(message, 'device') AS device,
    JSONExtractUInt(message, 'clicks') AS clicks,
    JSONExtractString(message, 'host') AS host,
    JSONExtractString(message, 'maker') AS maker
FROM link_events_topic
WHERE JSONExtractUInt(message, 'version') = 1;
