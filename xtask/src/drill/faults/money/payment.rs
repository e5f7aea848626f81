//! A kill between each two steps of a payment.

use std::thread;

use anyhow::Result;

use super::shop::{
    Buyer,
    Fate::{NeverCharged, Ticket},
    Order, Shop, Step,
};
use crate::drill::{ground::Ground, report::Outcome};

const STEPS: [Step; 8] = [
    ("the apps before the session is made", Ticket, |shop, buyer| while_ordering(shop, buyer, "hold_before")),
    ("the apps after the session is made", Ticket, |shop, buyer| while_ordering(shop, buyer, "hold_after")),
    ("the apps as the buyer pays", Ticket, while_paying),
    ("the apps between the webhook and the ledger", Ticket, while_hearing),
    ("the apps in a cancellation that the buyer's payment overtakes", Ticket, while_cancelling),
    ("the worker as it finds a payment without a webhook", Ticket, while_asking),
    ("the worker in an expiry that the buyer's payment overtakes", Ticket, before_expiring),
    ("the worker after the session is expired", NeverCharged, after_expiring),
];

pub fn kill_between_steps(ground: &Ground) -> Result<Outcome> {
    Shop::endure(ground, &STEPS)
}

fn while_ordering(shop: &Shop, buyer: Buyer, hold: &str) -> Result<Order> {
    shop.hold("create_session", hold)?;
    cut_short(shop, || drop(shop.send_order(&buyer)))?;
    shop.release()?;
    let order = shop.order(buyer)?;
    shop.pay(&order)?;
    shop.until_booking_is(&order, "confirmed").map(|()| order)
}

fn while_paying(shop: &Shop, buyer: Buyer) -> Result<Order> {
    let order = shop.order(buyer)?;
    shop.without_apps(|| shop.pay(&order))?;
    shop.until_booking_is(&order, "confirmed").map(|()| order)
}

fn while_hearing(shop: &Shop, buyer: Buyer) -> Result<Order> {
    let order = shop.order(buyer)?;
    shop.hold("retrieve_session", "hold_after")?;
    shop.pay(&order)?;
    shop.until_held()?;
    shop.kill_apps()?;
    shop.release()?;
    shop.until_booking_is(&order, "confirmed").map(|()| order)
}

fn while_cancelling(shop: &Shop, buyer: Buyer) -> Result<Order> {
    let order = shop.order(buyer)?;
    shop.hold("expire_session", "hold_before")?;
    cut_short(shop, || drop(shop.cancel(&order)))?;
    shop.pay(&order)?;
    shop.release()?;
    shop.until_booking_is(&order, "confirmed").map(|()| order)
}

fn while_asking(shop: &Shop, buyer: Buyer) -> Result<Order> {
    let order = shop.order(buyer)?;
    shop.set_webhooks("drop")?;
    shop.hold("retrieve_session", "hold_after")?;
    shop.pay(&order)?;
    shop.hurry()?;
    shop.until_held()?;
    shop.kill_worker()?;
    shop.release()?;
    shop.hurry()?;
    shop.until_booking_is(&order, "confirmed").map(|()| order)
}

fn before_expiring(shop: &Shop, buyer: Buyer) -> Result<Order> {
    let order = overdue(shop, buyer, "hold_before")?;
    shop.pay(&order)?;
    shop.kill_worker()?;
    shop.release()?;
    shop.hurry()?;
    shop.until_booking_is(&order, "confirmed").map(|()| order)
}

fn after_expiring(shop: &Shop, buyer: Buyer) -> Result<Order> {
    let order = overdue(shop, buyer, "hold_after")?;
    shop.kill_worker()?;
    shop.release()?;
    shop.hurry()?;
    shop.until_booking_is(&order, "expired").map(|()| order)
}

/// An order whose session the worker is expiring, with no webhook to come to its aid.
fn overdue(shop: &Shop, buyer: Buyer, hold: &str) -> Result<Order> {
    let order = shop.order(buyer)?;
    shop.set_webhooks("drop")?;
    shop.hold("expire_session", hold)?;
    shop.site.sql(&format!("update booking set pay_by = now() where id = '{}'", order.booking))?;
    shop.until_held().map(|()| order)
}

/// Kills the apps once the request's call to Stripe is held.
fn cut_short(shop: &Shop, request: impl FnOnce() + Send) -> Result<()> {
    thread::scope(|scope| {
        scope.spawn(request);
        shop.until_held()?;
        shop.kill_apps()
    })
}
