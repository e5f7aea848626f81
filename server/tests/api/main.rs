//! The binary, tested through HTTP. Each test starts its own processes on a private database.
#![allow(clippy::unwrap_used)]

mod cases;
mod mailbox;
mod process;
mod season;
mod shortener;
mod site;
mod valkey;
mod viewer;
mod visitor;

mod accounts;
mod admission;
mod assets;
mod backups;
mod bookings;
mod buckets;
mod door;
mod halls;
mod link_caches;
mod link_clicks;
mod link_limits;
mod link_pages;
mod links;
mod live;
mod mail;
mod mailed_links;
mod outages;
mod own_data;
mod page_states;
mod performances;
mod problems;
mod redirects;
mod rights;
mod rush;
mod sessions;
mod settings;
mod size_limits;
mod status;
mod up;
mod user_text;
mod waiting;
