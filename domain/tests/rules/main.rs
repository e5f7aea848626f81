//! The domain's rules, each tried against a private PostgreSQL database.

#![allow(clippy::unwrap_used)]

mod gate;
mod scene;
mod staff_scene;
mod valkey;

mod accounts;
mod alternatives;
mod announcements;
mod batches;
mod best_available;
mod booking;
mod buckets;
mod calendar;
mod cancelling;
mod check;
mod desk;
mod desk_races;
mod door;
mod door_list;
mod exports;
mod finder;
mod holds;
mod idempotency;
mod inventory_races;
mod lanes;
mod letters;
mod limit;
mod model;
mod moves;
mod outbox;
mod plans;
mod pretix;
mod privacy;
mod productions;
mod programme;
mod races;
mod reports;
mod rights;
mod runs;
mod sale_terms;
mod seat_lists;
mod single_gaps;
mod staff;
mod storefront;
mod waiting_list;
mod waiting_room;
mod workbooks;
mod xlsx;
