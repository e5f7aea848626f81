//! `--demo`: a site with two halls and a season at every stage of selling, made by the same
//! operations that staff use.

mod halls;
mod season;

use accounts::{SignUp, staff};
use anyhow::{Context, Result};
use base::{
    actor::{Actor, Role},
    site_settings,
};
use links::Mint;
use sqlx::PgPool;
use ticketing::halls::hall;

/// `backup/trial_ended.sql` knows them by these names, and their addresses.
const ACCOUNTS: [(Role, &str); 4] = [
    (Role::Admin, "Demo admin"),
    (Role::Operator, "Demo operator"),
    (Role::Door, "Demo door staff"),
    (Role::Customer, "Demo customer"),
];

/// Leaves a site that is in use as it is.
pub async fn fill(db: &PgPool, mint: &Mint, automation: Actor, password: &str) -> Result<()> {
    let unused = hall::list(db, automation).await?.is_empty() && accounts::first_admin_token(db).await?.is_some();
    if !unused {
        return Ok(());
    }
    println!("Building the demo theatre");
    let contact = "A demonstration. The box office is open from 10:00 until the curtain rises.";
    site_settings::change(
        db,
        automation,
        site_settings::Settings { name: "The Lantern Theatre", currency: "JPY", contact, ..Default::default() },
    )
    .await?;
    for (role, name) in ACCOUNTS {
        staff::appoint(db, automation, SignUp { name, email: &address(role), password }, role).await?;
    }
    season::schedule(db, mint, automation).await.context("cannot build the demo")
}

/// Only those that work: a password may have been changed, or the site may be no demo.
pub async fn print_sign_ins(db: &PgPool, password: &str) {
    for (role, _) in ACCOUNTS {
        if accounts::sign_in(db, &address(role), password).await.is_ok() {
            println!("  Sign in as {:<22} password {password}", address(role));
        }
    }
}

fn address(role: Role) -> String {
    format!("{}@example.com", role.name())
}
