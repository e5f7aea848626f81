//! What east stops, west stops too.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use serde_json::json;
use uuid::Uuid;

use super::{
    LONG_CUT, Stage,
    client::{Client, Made, at_once, new_name},
};
use crate::wait::until;

const WHILE_CONNECTED: Duration = Duration::from_secs(2);
const AFTER_HEALING: Duration = Duration::from_secs(10);
const FOR_A_TOKEN: Duration = Duration::from_secs(5);

pub fn disable(stage: &mut Stage) -> Result<Option<Duration>> {
    let mut slowest = Duration::ZERO;
    for _ in 0..10 {
        let link = cached_in_the_west(stage)?;
        stage.east.change(&link.code, &json!({ "status": "disabled" }))?.require(200)?;
        slowest = slowest.max(time_until_gone(&stage.west, &link, Instant::now())?);
    }
    within(WHILE_CONNECTED, slowest)
}

pub fn disable_during_a_cut(stage: &mut Stage) -> Result<Option<Duration>> {
    let link = cached_in_the_west(stage)?;
    stage.cut()?;
    sleep(LONG_CUT);
    stage.east.change(&link.code, &json!({ "status": "disabled" }))?.require(200)?;
    stage.west.follow_at_every_app(&link)?;
    // A 404 would tell whoever is taking it down that there is no such link.
    let unheard_of = format!("/api/v1/links/{}", stage.east.shorten("")?.code);
    stage.west.admin.get(&unheard_of)?.require(503)?;
    stage.network.heal()?;
    within(AFTER_HEALING, time_until_gone(&stage.west, &link, Instant::now())?)
}

pub fn mark_malicious(stage: &mut Stage) -> Result<Option<Duration>> {
    let (malicious, mut links) = (json!({ "status": "malicious" }), Vec::new());
    let edit = json!({ "title": "From the west", "url": "https://example.net/" });
    for _ in 0..10 {
        let link = cached_in_the_west(stage)?;
        let (in_the_east, in_the_west) =
            (|| stage.east.change(&link.code, &malicious), || stage.west.change(&link.code, &edit));
        at_once(in_the_east, in_the_west)?.into_iter().try_for_each(|reply| reply.require(200).map(drop))?;
        links.push(link);
    }

    let link = cached_in_the_west(stage)?;
    stage.cut()?;
    stage.east.change(&link.code, &malicious)?.require(200)?;
    for changes in [json!({ "status": "disabled" }), edit, json!({ "status": "active" })] {
        stage.west.change(&link.code, &changes)?.require(200)?;
    }
    stage.network.heal()?;
    let took = time_until_gone(&stage.west, &link, Instant::now())?;
    links.push(link);

    for link in &links {
        for client in stage.both() {
            time_until_gone(client, link, Instant::now())?;
            until("the edits have met", || Ok(client.read(&link.code)?.json()["title"] == "From the west"))?;
            ensure!(client.read(&link.code)?.json()["status"] == "malicious", "/{} is no longer malicious", link.code);
        }
    }
    // An operator who has seen the mark can still clear it, from the region whose clock is behind.
    stage.east.change(&links[10].code, &json!({ "status": "active" }))?.require(200)?;
    stage.west.time_until_every_app_answers(&format!("/{}", links[10].code), 302, Instant::now())?;
    let audited = "select count(*) from audit_entry where changes::text like '%From the west%'";
    until("the west's edits are in the audit log", || Ok(stage.sql(audited)? == "11"))?;
    within(AFTER_HEALING, took)
}

pub fn revoke_a_token(stage: &mut Stage) -> Result<Option<Duration>> {
    let (id, token, path) = (Uuid::new_v4(), new_name(), "/api/v1/links/none");
    let owner = Uuid::max();
    stage.sql(&format!(
        "insert into api_token (id, account_id, name, hash) values ('{id}', '{owner}', 'Drill', sha256('{token}'))"
    ))?;
    let holders = stage.both().map(|client| Client::new(&client.admin.url, &token));
    holders.iter().try_for_each(|holder| holder.time_until_every_app_answers(path, 404, Instant::now()).map(drop))?;

    stage.sql(&format!("delete from api_token where id = '{id}'"))?;
    let revoked = Instant::now();
    let [east, west] = holders.map(|holder| holder.time_until_every_app_answers(path, 401, revoked));
    stage.both().iter().try_for_each(|client| client.get(path)?.require(404).map(drop))?;
    within(FOR_A_TOKEN, east?.max(west?))
}

fn cached_in_the_west(stage: &Stage) -> Result<Made> {
    let link = stage.east.shorten("")?;
    stage.west.read(&link.code)?.require(200)?;
    stage.west.follow_at_every_app(&link)?;
    Ok(link)
}

fn time_until_gone(client: &Client, link: &Made, since: Instant) -> Result<Duration> {
    client.time_until_every_app_answers(&format!("/{}", link.code), 410, since)
}

fn within(bound: Duration, took: Duration) -> Result<Option<Duration>> {
    ensure!(took <= bound, "that took {took:.1?}, and may take {bound:?}");
    Ok(Some(took))
}
