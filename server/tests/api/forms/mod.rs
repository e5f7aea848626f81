//! Every form that people post, sent in each of the ways that go wrong in life. Each ends with one change at most, and
//! a true message. `FORMS=words` tries only the lines of forms.txt that have those words.

mod effect;
mod entry;
mod records;
mod ways;

use std::collections::BTreeSet;

use sqlx::PgPool;
use stripe_stand_in::Webhooks;
use uuid::Uuid;

use self::{
    effect::Watch,
    entry::Entry,
    ways::{Trial, Way},
};
use crate::{
    cases::Stage,
    rights::{declared, shape},
};

#[test]
fn every_route_that_people_post_to_has_a_form_and_every_form_a_route() {
    // The hall editor posts JSON.
    let others = ["/pay/stripe", "/admin/halls/draw", "/admin/halls/*/draw"];
    let is_for_programs =
        |path: &str| path.starts_with("/api/v1/") || path.ends_with("/shorten") || others.contains(&path);
    let posted = declared().into_keys().filter_map(|route| route.strip_prefix("POST ").map(str::to_owned));
    let routes: BTreeSet<_> = posted.filter(|path| !is_for_programs(path)).collect();
    let forms: BTreeSet<_> = entry::lines().map(|line| shape(&Entry::parse(line).form.action)).collect();

    assert_eq!(&routes - &forms, BTreeSet::new(), "add these routes to forms.txt");
    assert_eq!(&forms - &routes, BTreeSet::new(), "these forms have no route");
}

#[sqlx::test(migrations = "../migrations")]
async fn each_form_of_a_guest_or_a_customer_changes_once_and_tells_the_truth(db: PgPool) {
    let stage = Stage::set(db, "Plain").await;
    // Otherwise the first to set the site up would also use up the link that the app printed.
    stage.site.sql("delete from link_token where purpose = 'first_admin'").await;
    try_each(stage, entry::lines().filter(|line| !is_for_staff(line) && !Entry::parse(line).is_online)).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn each_form_for_paying_online_changes_once_and_tells_the_truth(db: PgPool) {
    let stage = Stage::with_a_provider(db).await;
    // What a webhook changed would be put down to whichever form was being sent.
    stage.site.stripe().set_webhooks(Webhooks::Drop);
    try_each(stage, entry::lines().filter(|line| Entry::parse(line).is_online)).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn each_form_in_the_first_quarter_of_the_staffs_changes_once_and_tells_the_truth(db: PgPool) {
    try_each(with_staff(db).await, quarter(0)).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn each_form_in_the_second_quarter_of_the_staffs_changes_once_and_tells_the_truth(db: PgPool) {
    try_each(with_staff(db).await, quarter(1)).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn each_form_in_the_third_quarter_of_the_staffs_changes_once_and_tells_the_truth(db: PgPool) {
    try_each(with_staff(db).await, quarter(2)).await;
}

#[sqlx::test(migrations = "../migrations")]
async fn each_form_in_the_last_quarter_of_the_staffs_changes_once_and_tells_the_truth(db: PgPool) {
    try_each(with_staff(db).await, quarter(3)).await;
}

/// Each trial leaves its records behind, and all are read around every sending, so one site's time grows with the
/// square of its forms.
fn quarter(index: usize) -> impl Iterator<Item = &'static str> {
    entry::lines().filter(|line| is_for_staff(line)).skip(index).step_by(4)
}

fn is_for_staff(line: &str) -> bool {
    matches!(&*Entry::parse(line).who, "door" | "operator" | "admin")
}

async fn with_staff(db: PgPool) -> Stage {
    let stage = Stage::set(db, "Plain").await;
    stage.site.staff("door").await;
    stage.site.staff("admin").await;
    stage.site.customer("colleague").await;
    stage.site.sql("update account set role = 'admin' where name = 'colleague'").await;
    stage
}

async fn try_each(mut stage: Stage, lines: impl Iterator<Item = &'static str>) {
    let (watch, wanted) = (Watch::over(&stage.site.db).await, std::env::var("FORMS").unwrap_or_default());
    let mut faults = Vec::new();
    for line in lines.filter(|line| line.contains(&wanted)) {
        let entry = Entry::parse(line);
        let form = format!("{} {:.24}", entry.form.action, entry.form.typed);
        match trial(&mut stage, &watch, line).await.plainly().await {
            Err(fault) => faults.push(format!("{form}, sent once: {fault}")),
            Ok(plain) => {
                for way in Way::all_for(&entry) {
                    let verdict = trial(&mut stage, &watch, line).await.run(way, &plain).await;
                    faults.extend(verdict.err().map(|fault| format!("{form}, {way:?}: {fault}")));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

async fn trial<'a>(stage: &'a mut Stage, watch: &'a Watch, line: &str) -> Trial<'a> {
    if Stage::is_season_named_in(line) {
        stage.reset().await;
        // Otherwise whoever lost their session would go on as a guest, as guests.rs shows.
        stage.site.sql("update performance set guests = false where guests").await;
    }
    let filled = stage.fill_in(&records::fill_in(stage, line).await).await;
    let (entry, site) = (Entry::parse(&filled), &stage.site);
    let sender = match &*entry.who {
        "guest" => {
            // The form that sets a site up works only while it has no admin.
            site.sql("update account set role = 'customer' where role = 'admin'").await;
            None
        }
        who @ ("newcomer" | "recruit") => {
            let name = Uuid::new_v4().to_string();
            site.customer(&name).await;
            if who == "recruit" {
                let promote = sqlx::query("update account set role = 'door' where name = $1");
                promote.bind(&name).execute(&site.db).await.unwrap();
            }
            Some(name)
        }
        name => Some(name.to_owned()),
    };
    let someone_else = if is_for_staff(line) && !entry.is_own { Some("colleague".to_owned()) } else { sender.clone() };
    Trial { site, watch, entry, sender, someone_else }
}
