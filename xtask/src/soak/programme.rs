//! What is on sale, and who buys it.

use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use serde_json::json;
use uuid::Uuid;

use super::site::{Part, Site};
use crate::{visitor::Visitor, wait::until};

/// In yen, for every seat.
pub const PRICE: i64 = 3_000;
pub const SEATS: usize = 5_000;
/// So few that they are sold and given back all the time, and that a waiting list forms.
pub const SEATS_IN_THE_STUDIO: usize = 6;
pub const PASSWORD: &str = "open-sesame-42";
const TOKEN_HOLDERS: usize = 2_000;
/// For each customer and performance.
const LIMIT: usize = 50;

/// Its seats have consecutive ids.
#[derive(Clone, Copy)]
pub struct Performance {
    pub id: Uuid,
    pub first_seat: i64,
}

pub struct Programme {
    pub lb_url: String,
    pub stripe: Visitor,
    pub studio: Performance,
    tokens: Vec<String>,
    admin: Visitor,
    show: String,
    hall: (String, i64),
    dates: Mutex<Vec<Performance>>,
}

impl Programme {
    /// Each client gets an account with a password, as a customer and as a seller.
    pub fn open(site: &Site, clients: usize) -> Result<Self> {
        let lb = Visitor::new(&site.url(Part::Lb));
        for name in (0..clients).flat_map(|client| [format!("customer-{client}"), format!("seller-{client}")]) {
            let account = json!({ "name": name, "email": format!("{name}@example.com"), "password": PASSWORD });
            lb.post("/api/v1/accounts", &account)?.require(201)?;
        }
        let tokens = site.sql(&format!(
            "update account set confirmed_at = now(), role = case when name like 'seller-%' then 'seller' else role end;
             with holder as (insert into account (id, email, name, confirmed_at, role)
                             select gen_random_uuid(), n || '@example.com', 'A program', now(),
                                    case n when 0 then 'admin' else 'customer' end::role
                             from generate_series(0, {TOKEN_HOLDERS}) as n returning id, role),
                  issued as (insert into api_token (id, account_id, name, hash)
                             select id, id, 'Soak', sha256(id::text::bytea) from holder)
             select 'Bearer ' || id from holder order by role"
        ))?;
        let mut tokens = Vec::from_iter(tokens.lines().map(String::from));
        let admin = lb.with("authorization", &tokens.pop().context("there is no admin")?);

        let seller = json!({
            "name": "A theatre", "address": "1 Stage Street", "phone": "03-1234-5678",
            "email": "box-office@example.com", "responsible": "A manager",
        });
        admin.put("/api/v1/seller", &seller)?.require(200)?;
        let show = admin.post("/api/v1/shows", &json!({ "title": "Hamlet" }))?.require(201)?.field("/id")?;
        let hall = |seats: usize| {
            let plan =
                String::from_iter((0..seats).map(|seat| format!("{},{},Stalls\n", seat / 50 + 1, seat % 50 + 1)));
            let made = admin.send(
                &format!("/api/v1/halls?name={seats}&time_zone=UTC"),
                "text/csv",
                &format!("row,seat,category\n{plan}"),
            );
            let id = made?.require(201)?.field("/id")?;
            let first_seat = site.sql(&format!("select min(id) from seat where hall_id = '{id}'"))?.parse()?;
            anyhow::Ok((id, first_seat))
        };
        let (studio, hall) = (schedule(&admin, &show, &hall(SEATS_IN_THE_STUDIO)?, 0)?, hall(SEATS)?);
        Ok(Self {
            lb_url: lb.url,
            stripe: Visitor::new(&site.url(Part::Stripe)),
            studio,
            tokens,
            admin,
            show,
            hall,
            dates: Mutex::default(),
        })
    }

    pub fn any_token(&self, rng: &mut fastrand::Rng) -> &str {
        &self.tokens[rng.usize(..self.tokens.len())]
    }

    /// It is scheduled when it is first wanted, whatever is broken then.
    pub fn date(&self, number: usize) -> Result<Performance> {
        let mut dates = self.dates.lock().unwrap_or_else(PoisonError::into_inner);
        while dates.len() <= number {
            let next = schedule(&self.admin, &self.show, &self.hall, dates.len())?;
            dates.push(next);
        }
        Ok(dates[number])
    }
}

fn schedule(admin: &Visitor, show: &str, (hall, first_seat): &(String, i64), number: usize) -> Result<Performance> {
    let new = json!({
        "show_id": show, "hall_id": hall, "status": "published", "max_seats_per_customer": LIMIT,
        "starts_at": format!("{}-{:02}-{:02}T19:00", 2090 + number / 336, number / 28 % 12 + 1, number % 28 + 1),
        "prices": { "Stalls": PRICE }, "payment_methods": ["door", "card"],
    });
    let (admin, mut id) = (admin.with("idempotency-key", &format!("{hall} {number}")), Uuid::nil());
    until("a date is scheduled", || {
        id = admin.post("/api/v1/performances", &new)?.require(201)?.field("/id")?.parse()?;
        Ok(true)
    })?;
    Ok(Performance { id, first_seat: *first_seat })
}
