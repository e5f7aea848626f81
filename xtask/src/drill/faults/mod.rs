//! The drills: what each breaks, and what it promises beyond the audit.

pub mod apps;
pub mod backup;
pub mod cache;
pub mod canary;
pub mod cluster;
pub mod cold_start;
pub mod database;
pub mod keyspace;
pub mod kv;
pub mod mail;
pub mod money;
mod outage;
pub mod planted_loss;
pub mod point_in_time;
pub mod regions;
pub mod sentinel;
pub mod standby;
pub mod tls;
pub mod transfer;
pub mod trial;
pub mod worker;
