//! The link shortener, each test against a private PostgreSQL database and a private Valkey. `./run test` runs
//! them twice: with the links in that database, and in Cassandra.

#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../rules/scene.rs"]
mod hall;
#[path = "../rules/keyspace.rs"]
mod keyspace;
mod scene;
#[path = "../rules/valkey.rs"]
mod valkey;
#[path = "../rules/xlsx.rs"]
mod xlsx;

mod abuse;
mod cassandra;
mod channels;
mod clicks;
mod codes;
mod denying;
mod events;
mod gates;
mod hosts;
mod making;
mod managing;
mod migrating;
mod moving;
mod other_shorteners;
mod resolving;
mod targets;
mod transfer;
mod twins;
