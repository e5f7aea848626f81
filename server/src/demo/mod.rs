//! `--demo`: a Japanese theatre with three halls and a season at every stage of selling, made by the same
//! operations that staff use.

mod artwork;
mod audience;
mod brush;
mod halls;
mod prices;
mod season;
mod shows;

use accounts::{Extras, SignUp, staff};
use anyhow::{Context, Result};
use base::{
    actor::{Actor, Role},
    messages::Language,
    site_settings,
};
use links::Links;
use site::pictures::Subject;
use sqlx::PgPool;
use ticketing::halls::hall;

/// Each has a name and its reading. `backup/trial_ended.sql` knows them by their addresses.
const ACCOUNTS: [(Role, &str, &str); 4] = [
    (Role::Admin, "デモ 管理者", "デモ カンリシャ"),
    (Role::Operator, "デモ 票券担当", "デモ ヒョウケンタントウ"),
    (Role::Door, "デモ 受付", "デモ ウケツケ"),
    (Role::Customer, "デモ 花子", "デモ ハナコ"),
];

/// Leaves a site that is in use as it is.
pub async fn fill(db: &PgPool, links: &Links, automation: Actor, password: &str) -> Result<()> {
    let unused = hall::list(db, automation).await?.is_empty() && accounts::first_admin_token(db).await?.is_some();
    if !unused {
        return Ok(());
    }
    println!("Building the demo theatre");
    let japanese = Language::parse("ja")?;
    let settings = site_settings::Settings {
        name: "ともしび劇場",
        language: Some(japanese),
        currency: "JPY",
        contact: "デモ用の架空の劇場です。窓口は10:00から開演まで営業しています。",
        ..Default::default()
    };
    site_settings::change(db, automation, settings).await?;
    artwork::hang(db, automation, Subject::Logo, artwork::flame).await?;
    for (role, name, reading) in ACCOUNTS {
        let email = &address(role);
        staff::appoint(db, automation, SignUp { name, email, password }, role).await?;
        // They state no language, so each reads in that of the browser.
        let account = accounts::sign_in(db, email, password).await?;
        accounts::change_profile(db, account.actor(), name, Extras { reading, ..Extras::default() }).await?;
    }
    prices::open_shop(db, automation).await?;
    season::schedule(db, links, automation, japanese).await.context("cannot build the demo")
}

/// Only those that work: a password may have been changed, or the site may be no demo.
pub async fn print_sign_ins(db: &PgPool, password: &str) {
    for (role, ..) in ACCOUNTS {
        if accounts::sign_in(db, &address(role), password).await.is_ok() {
            println!("  Sign in as {:<22} password {password}", address(role));
        }
    }
}

/// The password was made for this stack's demo, so no other site has an account that it opens.
pub async fn is_this_site(db: &PgPool, password: &str) -> bool {
    for (role, ..) in ACCOUNTS {
        if accounts::sign_in(db, &address(role), password).await.is_ok() {
            return true;
        }
    }
    false
}

fn address(role: Role) -> String {
    format!("{}@example.com", role.name())
}
