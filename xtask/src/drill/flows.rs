//! The main flows, once each: everything that uses kv in a way of its own.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{
    season::{Season, follow},
    site::{Site, confirmation_of, new_address},
};
use crate::{visitor::Visitor, wait::until};

pub fn run(site: &Site) -> Result<()> {
    let customer = sign_up_out_and_in(site).context("signing in")?;
    let season = Season::open(site, 2)?;
    hold_book_and_cancel(site, &season, &customer).context("booking")?;
    count_a_click(site, &season).context("following a link")?;
    pass_the_waiting_room(site, &customer).context("the waiting room")?;

    let admin = site.signed_in_admin()?;
    ["/admin/traffic", "/admin/status"]
        .into_iter()
        .try_for_each(|page| admin.page(page)?.require(200).map(drop).context(page))
}

fn sign_up_out_and_in(site: &Site) -> Result<Visitor> {
    let email = new_address();
    let first_visit = site.sign_up(&email)?;
    first_visit.delete("/api/v1/session")?.require(204)?;
    first_visit.get("/api/v1/bookings")?.require(401)?;
    Ok(site.guest.after(&site.sign_in(&email)?.require(200)?))
}

/// With the forms, while someone else watches the live map.
fn hold_book_and_cancel(site: &Site, season: &Season, customer: &Visitor) -> Result<()> {
    let mut feed = site.guest.events(&format!("{}/live", season.page()))?;
    ensure!(feed.next().as_deref() == Some("snapshot"), "the live feed did not start");

    let choice = format!("performance={}&seat[]={}", season.performance, season.seats[0]);
    let held = customer.submit("/api/actions/hold", &choice)?.require(303)?;
    ensure!(feed.any(|event| event == "change"), "the live feed did not show the hold");
    let review = customer.page(held.header("location"))?.require(200)?;
    customer.submit("/api/actions/confirm", &format!("{choice}&key={}", review.input("key")?))?.require(303)?;

    let booking = customer.get("/api/v1/bookings")?.require(200)?.field("/items/0/id")?;
    until("the booking is mailed", || Ok(site.mailed()?.contains(&confirmation_of(&booking))))?;
    let cancelled = customer.delete(&format!("/api/v1/bookings/{booking}"))?.require(200)?;
    let notice = format!("tickets-cancelled.{}", cancelled.field("/tickets/0/id")?);
    until("the cancellation is mailed", || Ok(site.mailed()?.contains(&notice)))
}

fn count_a_click(site: &Site, season: &Season) -> Result<()> {
    follow(site, &season.link)?.require(302)?;
    until("the click is counted", || Ok(season.clicks(site)? == 1))
}

fn pass_the_waiting_room(site: &Site, first: &Visitor) -> Result<()> {
    let (season, second) = (Season::with_waiting_room(site, 2, Some(1))?, site.token_holder(&new_address())?);
    let room = format!("/api/v1/performances/{}/waiting-room", season.performance);
    let position = |customer: &Visitor| customer.post(&room, &json!({}))?.require(200)?.field("/status");

    until("the first customer is let in", || Ok(position(first)? == "inside"))?;
    ensure!(position(&second)? == "queued", "a room for one let two in");
    let early = season.order(&second, "early", season.seats[1])?;
    ensure!(early.json()["code"] == "not_your_turn", "an order from the queue got {}", early.status);
    season.order(first, "first", season.seats[0])?.require(201)?;
    first.delete(&room)?.require(204)?;
    until("the second customer is let in", || Ok(position(&second)? == "inside"))?;
    season.order(&second, "second", season.seats[1])?.require(201).map(drop)
}
