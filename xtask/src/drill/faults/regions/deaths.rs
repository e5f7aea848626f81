//! A replica dies, and then a whole region. Neither comes back, so these drills come last.

use std::{
    thread::{self, sleep},
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use serde_json::json;

use super::{
    LONG_CUT, Stage,
    client::{Client, at_once, new_name},
};
use crate::{signals::crash, wait::until};

pub fn kill_a_replica(stage: &mut Stage) -> Result<Option<Duration>> {
    let (end, victim) = (Instant::now() + LONG_CUT, stage.regions.east.nodes[1].process.pid());
    let work = |here: &Client, there: &Client| {
        while Instant::now() < end {
            for link in [here.shorten("")?, here.shorten(&new_name())?] {
                there.follow(&link)?;
                here.change(&link.code, &json!({ "title": "Edited" }))?.require(200)?;
                here.get(&format!("/{}", new_name()))?.require(404)?;
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let killing = scope.spawn(|| {
            sleep(Duration::from_secs(3));
            crash(victim)
        });
        at_once(|| work(&stage.east, &stage.west), || work(&stage.west, &stage.east))?;
        killing.join().map_err(|_| anyhow!("the drill panicked"))?
    })?;
    Ok(None)
}

pub fn kill_the_east(stage: &mut Stage) -> Result<Option<Duration>> {
    let mut links = stage.east.shorten_many(200)?;
    links.push(stage.east.shorten(&new_name())?);
    // The API reads the region's own replicas, and leaves nothing in a cache.
    for link in &links {
        until("the link has reached the west", || Ok(stage.west.read(&link.code)?.status == 200))?;
    }
    stage.regions.east.kill();

    let west = &stage.west;
    links.iter().try_for_each(|link| west.follow(link))?;
    let end = Instant::now() + LONG_CUT;
    while Instant::now() < end {
        west.shorten_many(10)?.iter().try_for_each(|link| west.follow(link))?;
        west.get("/readyz/links")?.require(200)?;
    }
    west.get(&format!("/{}", new_name()))?.require(404)?;
    west.ask_for(&new_name())?.0.require(503)?;
    west.change(&links[0].code, &json!({ "status": "disabled" }))?.require(200)?;
    west.time_until_every_app_answers(&format!("/{}", links[0].code), 410, Instant::now())?;

    // With one replica of three left, it is time to leave this region too.
    stage.regions.west.nodes.truncate(1);
    west.time_until_every_app_answers("/readyz/links", 503, Instant::now())?;
    Ok(None)
}
