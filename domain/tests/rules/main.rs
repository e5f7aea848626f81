//! The domain's rules, each tried against a private PostgreSQL database.

#![allow(clippy::unwrap_used)]

mod gate;
mod scene;
mod staff_scene;

mod accounts;
mod admission;
mod announcements;
mod booking;
mod calendar;
mod cancelling;
mod check;
mod desk;
mod desk_races;
mod door;
mod exports;
mod holds;
mod idempotency;
mod inventory_races;
mod letters;
mod limit;
mod model;
mod moves;
mod outbox;
mod plans;
mod pretix;
mod races;
mod reports;
mod rights;
mod runs;
mod seat_lists;
mod staff;
mod stand_ins;
mod workbooks;
