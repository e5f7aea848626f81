//! The link shortener, each test against a private PostgreSQL database and a private Valkey.

#![allow(clippy::unwrap_used)]

#[allow(dead_code)]
#[path = "../rules/scene.rs"]
mod hall;
mod scene;
#[path = "../rules/valkey.rs"]
mod valkey;
#[path = "../rules/xlsx.rs"]
mod xlsx;

mod abuse;
mod channels;
mod clicks;
mod codes;
mod denying;
mod events;
mod hosts;
mod making;
mod managing;
mod migrating;
mod other_shorteners;
mod resolving;
mod targets;
mod transfer;
mod twins;
