//! Both regions make links, whether or not they can hear each other.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

use super::{
    Stage,
    client::{Made, at_once, new_name},
};
use crate::wait::until;

pub fn make_links_apart(stage: &mut Stage) -> Result<Option<Duration>> {
    stage.cut()?;
    let made = at_once(|| stage.east.shorten_many(300), || stage.west.shorten_many(300))?;
    for (client, (own, others)) in stage.both().into_iter().zip([(&made[0], &made[1]), (&made[1], &made[0])]) {
        own.iter().try_for_each(|link| client.follow(link))?;
        // It cannot know that there is no such link.
        client.get(&format!("/{}", others[0].code))?.require(503)?;
        client.get("/readyz/links")?.require(200)?;
    }
    let codes = HashSet::<_>::from_iter(made.iter().flatten().map(|link| &link.code));
    ensure!(codes.len() == 600, "a code was given twice");

    stage.network.heal()?;
    let healed = Instant::now();
    until("each region follows a link of the other", || {
        stage.west.follow(&made[0][0]).and(stage.east.follow(&made[1][0])).map(|()| true)
    })?;
    let took = healed.elapsed();
    stage.heal()?;
    made.iter().flatten().try_for_each(|link| stage.both().iter().try_for_each(|client| client.follow(link)))?;
    Ok(Some(took))
}

pub fn contest_aliases(stage: &mut Stage) -> Result<Option<Duration>> {
    let mut contests = (0..30).map(|_| contest(stage)).collect::<Result<Vec<_>>>()?;
    ensure!(
        contests.iter().any(|contest| contest.winner.is_some()),
        "nobody got an alias while the regions could agree"
    );
    stage.cut()?;
    for _ in 0..6 {
        contests.push(contest(stage)?);
        ensure!(contests.last().is_some_and(|last| last.winner.is_none()), "an alias was given during the cut");
    }
    stage.heal()?;

    for Contest { alias, winner } in contests {
        // One that was refused with a 503 may have been made all the same. Asking again settles that.
        let (again, target) = stage.east.ask_for(&alias)?;
        let target = match (winner, again.status) {
            (Some(target), 409) => target,
            (None, 201) => target,
            (None, 409) => stage.east.get(&format!("/{alias}"))?.require(302)?.header("location").to_owned(),
            (_, status) => anyhow::bail!("asking for {alias} again was answered with {status}"),
        };
        let link = Made { code: alias, target };
        stage.both().iter().try_for_each(|client| client.follow(&link))?;
    }
    Ok(None)
}

struct Contest {
    alias: String,
    /// Their target.
    winner: Option<String>,
}

fn contest(stage: &Stage) -> Result<Contest> {
    let alias = new_name();
    let mut winners = Vec::new();
    for (reply, target) in at_once(|| stage.east.ask_for(&alias), || stage.west.ask_for(&alias))? {
        ensure!([201, 409, 503].contains(&reply.status), "asking for an alias was answered with {}", reply.status);
        winners.extend((reply.status == 201).then_some(target));
    }
    ensure!(winners.len() < 2, "both regions got {alias}");
    Ok(Contest { alias, winner: winners.pop() })
}
