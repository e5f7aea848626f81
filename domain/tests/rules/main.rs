//! The domain's rules, each tried against a private PostgreSQL database.

#![allow(clippy::unwrap_used)]

mod gate;
mod scene;

mod accounts;
mod admission;
mod booking;
mod calendar;
mod cancelling;
mod check;
mod holds;
mod idempotency;
mod letters;
mod limit;
mod model;
mod outbox;
mod pretix;
mod races;
mod stand_ins;
