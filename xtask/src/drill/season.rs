//! A performance on sale and a short link, made through the API.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::site::Site;
use crate::visitor::{Reply, Visitor};

/// Nothing ever fetches it.
pub const LINK_TARGET: &str = "https://example.org/hamlet";

/// In yen, where there is one.
pub const PRICE: i64 = 3_000;

#[derive(Clone)]
pub struct Season {
    pub performance: String,
    pub seats: Vec<i64>,
    /// The short link's code.
    pub link: String,
}

impl Season {
    pub fn open(site: &Site, seats: usize) -> Result<Self> {
        Self::with_waiting_room(site, seats, None)
    }

    pub fn with_waiting_room(site: &Site, seats: usize, shoppers: Option<u32>) -> Result<Self> {
        Self::on_terms(site, seats, json!({ "waiting_room": shoppers.map(|shoppers| json!({ "shoppers": shoppers })) }))
    }

    pub fn paid_by_card(site: &Site, seats: usize) -> Result<Self> {
        Self::on_terms(site, seats, json!({ "prices": { "Stalls": PRICE }, "payment_methods": ["card"] }))
    }

    fn on_terms(site: &Site, seats: usize, mut performance: Value) -> Result<Self> {
        let admin = &site.admin;
        let plan: String = (0..seats).map(|seat| format!("{},{},Stalls\n", seat / 50 + 1, seat % 50 + 1)).collect();
        let hall =
            admin.send("/api/v1/halls?name=Studio&time_zone=UTC", "text/csv", &format!("row,seat,category\n{plan}"))?;
        let show = admin.post("/api/v1/shows", &json!({ "title": "Hamlet" }))?;
        performance["hall_id"] = json!(hall.require(201)?.field("/id")?);
        performance["show_id"] = json!(show.require(201)?.field("/id")?);
        performance["starts_at"] = json!(site.sql("select current_date + 30")? + "T19:00");
        performance["status"] = json!("published");
        let performance = admin.post("/api/v1/performances", &performance)?.require(201)?.field("/id")?;

        let map = admin.get(&format!("/api/v1/performances/{performance}/seats"))?.require(200)?.json();
        let seats = map["seats"].as_array().into_iter().flatten().filter_map(|seat| seat["id"].as_i64()).collect();
        Ok(Self { performance, seats, link: shorten(site)? })
    }

    pub fn order(&self, customer: &Visitor, key: &str, seat: i64) -> Result<Reply> {
        let order = json!({ "performance_id": self.performance, "seat_ids": [seat] });
        customer.with("idempotency-key", key).post("/api/v1/bookings", &order)
    }

    pub fn page(&self) -> String {
        format!("/performances/{}", self.performance)
    }

    pub fn clicks(&self, site: &Site) -> Result<u64> {
        let link = site.admin.get(&format!("/api/v1/links/{}", self.link))?.require(200)?.json();
        link["clicks"].as_u64().context("the link has no count of clicks")
    }
}

/// Returns the new link's code.
pub fn shorten(site: &Site) -> Result<String> {
    site.admin.post("/api/v1/links", &json!({ "url": LINK_TARGET }))?.require(201)?.field("/code")
}

/// As a browser, because a bot's click is counted apart.
pub fn follow(site: &Site, code: &str) -> Result<Reply> {
    let browser = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";
    site.guest.with("user-agent", browser).get(&format!("/{code}"))
}
