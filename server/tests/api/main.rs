//! The binary, tested through HTTP. Each test starts its own processes on a private database.
#![allow(clippy::unwrap_used)]

mod cases;
mod mailbox;
mod process;
mod season;
mod site;
mod visitor;

mod accounts;
mod assets;
mod bookings;
mod door;
mod halls;
mod mail;
mod mailed_links;
mod outages;
mod performances;
mod problems;
mod rights;
mod rush;
mod sessions;
mod size_limits;
mod up;
mod user_text;
