//! A full hall of 50,000 is transferred while the public buys on the new date, and the worker and the apps are killed
//! midway.

use std::{collections::HashSet, time::Instant};

use anyhow::{Context, Result, ensure};
use nix::sys::signal::Signal;
use serde_json::json;

use super::apps::{APPS, until_ready};
use crate::{
    drill::{
        ground::Ground,
        report::Outcome,
        site::{Site, new_address},
    },
    signals::replace,
    wait::until,
};

const SEATS: usize = 50_000;
const BOOKINGS: usize = SEATS / 2;
/// Each wants a seat of one of the last bookings to move.
const BUYERS: usize = 10;

pub fn kill_midway(ground: &Ground) -> Result<Outcome> {
    let (stack, site) = ground.stack()?;
    let [from, to] = two_dates(&site)?;
    site.sql(include_str!("full_house.sql"))?;
    let tickets = "select md5(string_agg(id || secret || price, ',' order by id)) from ticket where booking_id in \
                   (select id from booking where customer_id is null)";
    let as_sold = site.sql(tickets)?;

    let (path, began) = (format!("/api/v1/performances/{from}/transfer"), Instant::now());
    site.admin.post(&path, &json!({ "to": to, "reason": "A typhoon" }))?.require(202)?;
    let slowest = began.elapsed();
    let count = |name: &str| {
        let progress = site.admin.get(&path)?.require(200)?.json();
        progress[name].as_u64().map(|count| count as usize).context("the progress lacks a count")
    };
    let lost = buy_last_seats(&site, &to)?;
    let moved = count("moved")?;
    until("the worker has moved some", || Ok(count("moved")? > moved))?;

    let killed = Instant::now();
    replace(&stack, "worker", Signal::SIGKILL)?;
    ensure!(count("left")? > 0, "the worker had finished when it was killed");
    APPS.iter().try_for_each(|app| replace(&stack, app, Signal::SIGKILL))?;
    APPS.iter().try_for_each(|app| until_ready(&stack, app))?;
    let mut left = 0;
    until("the progress can be read", || count("left").map(|now| left = now).map(|()| true))?;
    while left > 0 {
        until("another batch has moved", || {
            let (before, now) = (left, count("left")?);
            left = now;
            Ok(now < before)
        })?;
    }
    let recovery = Some(killed.elapsed());

    let mut breaches = audit(&site, &to, lost)?;
    if [count("moved")?, count("unseated")?] != [BOOKINGS - lost, lost] {
        breaches.push(format!("the public took the seats of {lost} bookings, and the progress says otherwise"));
    }
    if site.sql(tickets)? != as_sold {
        breaches.push("a ticket has lost its id, its code or its price".to_owned());
    }
    Ok(Outcome { requests: 1 + BUYERS, failed: 0, slowest, bookings: BOOKINGS, recovery, breaches })
}

fn two_dates(site: &Site) -> Result<[String; 2]> {
    let plan: String = (0..SEATS).map(|seat| format!("{},{},Stalls\n", seat / 100 + 1, seat % 100 + 1)).collect();
    let hall =
        site.admin.send("/api/v1/halls?name=Dome&time_zone=UTC", "text/csv", &format!("row,seat,category\n{plan}"))?;
    let hall = hall.require(201)?.field("/id")?;
    let show = site.admin.post("/api/v1/shows", &json!({ "title": "Aida" }))?.require(201)?.field("/id")?;
    let schedule = |days: u32| {
        let starts_at = site.sql(&format!("select current_date + {days}"))? + "T19:00";
        let new = json!({
            "hall_id": hall, "show_id": show, "starts_at": starts_at, "status": "published", "prices": { "Stalls": 3000 },
        });
        site.admin.post("/api/v1/performances", &new)?.require(201)?.field("/id")
    };
    Ok([schedule(30)?, schedule(31)?])
}

/// Returns how many got there before the transfer.
fn buy_last_seats(site: &Site, to: &str) -> Result<usize> {
    let seats = site.sql(&format!("select id from seat where ordinal % 2 = 0 order by ordinal desc limit {BUYERS}"))?;
    let mut sold = 0;
    for seat in seats.lines() {
        let order = json!({ "performance_id": to, "seat_ids": [seat.parse::<i64>()?] });
        let buyer = site.token_holder(&new_address())?.with("idempotency-key", seat);
        let status = buyer.post("/api/v1/bookings", &order)?.status;
        ensure!(matches!(status, 201 | 409), "a buyer got {status} during the transfer");
        sold += usize::from(status == 201);
    }
    Ok(sold)
}

fn audit(site: &Site, to: &str, lost: usize) -> Result<Vec<String>> {
    let (moved, addresses) = (BOOKINGS - lost, site.count("booking where customer_id is null and email is not null")?);
    let letters = "job, jsonb_array_elements_text(payload -> 'bookings') as booking where key like 'rescheduled.%'";
    let expected = [
        (format!("booking where performance_id = '{to}' and customer_id is null"), moved),
        ("audit_entry where action = 'moved-tickets'".to_owned(), moved),
        ("ledger where cause = 'exchange'".to_owned(), 4 * moved),
        (letters.to_owned(), addresses),
        (format!("(select distinct booking from {letters}) as told"), addresses),
    ];
    let mut breaches = Vec::new();
    for (rows, expected) in expected {
        let found = site.count(&rows)?;
        breaches.extend((found != expected).then(|| format!("there are {found} and not {expected} of: {rows}")));
    }

    let keys = site.sql("select key from job where key like 'rescheduled.%'")?;
    let mut unsent: HashSet<_> = keys.lines().collect();
    while !unsent.is_empty() {
        until("more mail has arrived", || {
            let (before, mailed) = (unsent.len(), site.mailed()?);
            unsent.retain(|key| !mailed.contains(*key));
            Ok(unsent.len() < before)
        })?;
    }
    breaches.extend(site.zaseki(&["check"]).err().map(|error| error.to_string()));
    Ok(breaches)
}
