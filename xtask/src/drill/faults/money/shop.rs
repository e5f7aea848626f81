//! A stack that takes cards through a stand-in, and the audit that compares the two.

use std::{
    collections::HashSet,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use nix::sys::signal::{Signal, kill};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    compile::stand_in_beside,
    drill::{
        faults::apps::{APPS, until_ready},
        ground::Ground,
        report::Outcome,
        season::{PRICE, Season},
        servers::{Process, free_port},
        site::{Site, confirmation_of, new_address},
    },
    signals::freeze,
    stack::Stack,
    visitor::{Reply, Visitor},
    wait::until,
};

pub struct Shop {
    pub site: Site,
    pub season: Season,
    stack: Stack,
    stripe: Visitor,
    _stand_in: Process,
}

/// A customer who wants one seat, and asks for it under one key however often.
pub struct Buyer {
    pub visitor: Visitor,
    key: String,
    seat: i64,
}

pub struct Order {
    pub buyer: Buyer,
    pub booking: String,
    payment_page: String,
}

/// How an order must end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Ticket,
    Refunded,
    NeverCharged,
}

impl Shop {
    pub fn open(ground: &Ground, seats: usize) -> Result<Self> {
        let port = free_port()?;
        let url = format!("http://127.0.0.1:{port}");
        // In live mode, for which Zaseki allows itself the higher rate.
        let settings = [
            ("STRIPE_SECRET_KEY", format!("sk_live_{}", ground.password)),
            ("STRIPE_WEBHOOK_SECRET", format!("whsec_{}", ground.password)),
            ("STRIPE_API_URL", url.clone()),
        ];
        let mut stand_in = Command::new(stand_in_beside(&ground.zaseki)?);
        stand_in.arg(format!("--port={port}")).envs(settings.clone());
        let _stand_in = Process::spawn(ground, "stripe", &mut stand_in)?.listening(port)?;

        let (stack, site) = ground.stack_with(&settings)?;
        let seller = json!({
            "name": "A theatre",
            "address": "1 Stage Street",
            "phone": "03-1234-5678",
            "email": "box-office@example.com",
            "responsible": "A manager",
        });
        site.admin.put("/api/v1/seller", &seller)?.require(200)?;
        let season = Season::paid_by_card(&site, seats)?;
        let shop = Self { site, season, stack, stripe: Visitor::new(&url), _stand_in };
        shop.stripe("send_webhooks_to", json!({ "url": format!("{}/pay/stripe", shop.site.guest.url) }))?;
        Ok(shop)
    }

    pub fn stripe(&self, action: &str, arguments: Value) -> Result<Value> {
        Ok(self.stripe.post(&format!("/control/{action}"), &arguments)?.require(200)?.json())
    }

    pub fn buyer(&self, seat: usize) -> Result<Buyer> {
        let seat = *self.season.seats.get(seat).context("the hall is too small")?;
        Ok(Buyer { visitor: self.site.token_holder(&new_address())?, key: Uuid::new_v4().to_string(), seat })
    }

    pub fn send_order(&self, buyer: &Buyer) -> Result<Reply> {
        let order =
            json!({ "performance_id": self.season.performance, "seat_ids": [buyer.seat], "payment_method": "card" });
        buyer.visitor.with("idempotency-key", &buyer.key).post("/api/v1/bookings", &order)
    }

    /// Sends it until it has a payment page.
    pub fn order(&self, buyer: Buyer) -> Result<Order> {
        let (mut booking, mut payment_page) = Default::default();
        until("an order has its payment page", || {
            let reply = self.send_order(&buyer)?;
            (booking, payment_page) = (reply.field("/id")?, reply.field("/checkout_url")?);
            Ok(true)
        })?;
        Ok(Order { buyer, booking, payment_page })
    }

    pub fn pay(&self, order: &Order) -> Result<()> {
        self.stripe("pay", json!({ "payment": order.payment_page })).map(drop)
    }

    pub fn cancel(&self, order: &Order) -> Result<Reply> {
        order.buyer.visitor.delete(&format!("/api/v1/bookings/{}", order.booking))
    }

    pub fn until_booking_is(&self, order: &Order, status: &str) -> Result<()> {
        let row = format!("booking where id = '{}' and status = '{status}'", order.booking);
        until(&format!("booking {} is {status}", order.booking), || Ok(self.site.count(&row)? == 1))
    }

    /// `fate` is "send" or "drop". Those that were made before arrive first, so that they cross no later step.
    pub fn set_webhooks(&self, fate: &str) -> Result<()> {
        until("the webhooks have arrived", || Ok(self.stripe("status", json!({}))?["waiting_webhooks"] == 0))?;
        self.stripe("set_webhooks", json!({ "webhooks": fate })).map(drop)
    }

    /// `hold` is "hold_before" or "hold_after" Stripe does what the endpoint's next call asks.
    pub fn hold(&self, endpoint: &str, hold: &str) -> Result<()> {
        self.stripe("fault", json!({ "endpoint": endpoint, "fault": hold, "times": 1 })).map(drop)
    }

    pub fn until_held(&self) -> Result<()> {
        until("a call to Stripe is held", || Ok(self.stripe("status", json!({}))?["held"] == 1))
    }

    pub fn release(&self) -> Result<()> {
        self.stripe("release", json!({})).map(drop)
    }

    /// Makes the worker ask Stripe now, and not when a lease or a pause ends.
    pub fn hurry(&self) -> Result<()> {
        let now = |table| format!("update {table} set check_at = now() where check_at is not null;");
        self.site.sql(&(now("checkout") + &now("refund"))).map(drop)
    }

    pub fn kill_apps(&self) -> Result<()> {
        self.without_apps(|| Ok(()))
    }

    /// Kills them all at once, so that lb finds none to pass a request on to.
    pub fn without_apps(&self, meanwhile: impl FnOnce() -> Result<()>) -> Result<()> {
        self.kill(&APPS, meanwhile)?;
        APPS.iter().try_for_each(|app| until_ready(&self.stack, app))
    }

    pub fn kill_worker(&self) -> Result<()> {
        self.kill(&["worker"], || Ok(()))
    }

    fn kill(&self, parts: &[&str], meanwhile: impl FnOnce() -> Result<()>) -> Result<()> {
        let supervisor = freeze(self.stack.supervisor()?)?;
        let pids = parts.iter().map(|part| self.stack.pid_of(part)).collect::<Result<Vec<_>>>()?;
        pids.iter().try_for_each(|&pid| kill(pid, Signal::SIGKILL))?;
        meanwhile()?;
        drop(supervisor);
        for (part, old) in parts.iter().zip(pids) {
            until(&format!("{part} has been restarted"), || Ok(self.stack.pid_of(part)? != old))?;
        }
        Ok(())
    }

    /// Takes each step on a seat of its own, and audits them all.
    pub fn endure(ground: &Ground, steps: &[Step]) -> Result<Outcome> {
        let shop = Self::open(ground, steps.len())?;
        let (mut orders, mut recovery) = (Vec::new(), Duration::ZERO);
        for (seat, &(name, fate, step)) in steps.iter().enumerate() {
            eprintln!("    Killing {name}");
            let began = Instant::now();
            shop.set_webhooks("send")?;
            orders.push((step(&shop, shop.buyer(seat)?).with_context(|| format!("killing {name}"))?, fate));
            recovery = recovery.max(began.elapsed());
        }
        let tickets: HashSet<_> = orders
            .iter()
            .filter(|(_, fate)| *fate == Fate::Ticket)
            .map(|(order, _)| confirmation_of(&order.booking))
            .collect();
        until("each ticket is mailed", || Ok(tickets.is_subset(&shop.site.mailed()?)))?;
        shop.audit(&orders, recovery)
    }

    pub fn audit(&self, orders: &[(Order, Fate)], recovery: Duration) -> Result<Outcome> {
        let mut breaches = Vec::new();
        let ledger = self.site.sql("select id, status = 'confirmed', paid from booking, balance(id)")?;
        let ledger: HashSet<_> = ledger.lines().collect();
        for (Order { booking, .. }, fate) in orders {
            let (payments, refunds) = (i64::from(*fate != Fate::NeverCharged), i64::from(*fate == Fate::Refunded));
            let (taken, refunded) = (payments * PRICE, refunds * PRICE);
            let at_stripe = self.stripe("totals", json!({ "order": booking }))?;
            if at_stripe
                != json!({ "payments": payments, "taken": taken, "refunds": refunds, "refunded": refunded, "payable": 0 })
            {
                breaches.push(format!("booking {booking} should end as {fate:?}, and Stripe has {at_stripe}"));
            }
            let is_confirmed = if *fate == Fate::Ticket { 't' } else { 'f' };
            if !ledger.contains(format!("{booking}|{is_confirmed}|{}", taken - refunded).as_str()) {
                breaches.push(format!("booking {booking} should end as {fate:?}, and the ledger says otherwise"));
            }
        }
        if ledger.len() != orders.len() {
            breaches.push(format!("{} orders made {} bookings", orders.len(), ledger.len()));
        }
        let concerns = self.site.sql("select kind, subject from concern where resolved_at is null")?;
        breaches.extend(concerns.lines().map(|concern| format!("staff are left to see to {concern}")));
        breaches.extend(self.site.zaseki(&["check"]).err().map(|error| error.to_string()));
        let too_fast = &self.stripe("status", json!({}))?["rate_limited"];
        if *too_fast != 0 {
            breaches.push(format!("{too_fast} calls came faster than Stripe allows"));
        }

        let calls = self.stripe("requests", json!({}))?;
        let calls = calls.as_array().map_or(&[][..], Vec::as_slice);
        ensure!(!calls.is_empty(), "Stripe was never called");
        let failed = calls.iter().filter(|call| call["status"] != 200).count();
        let (requests, bookings, recovery) = (calls.len(), orders.len(), Some(recovery));
        Ok(Outcome { requests, failed, bookings, recovery, breaches, ..Outcome::default() })
    }
}

/// Whom it kills and when, how its order must end, and what it does.
pub type Step = (&'static str, Fate, fn(&Shop, Buyer) -> Result<Order>);
