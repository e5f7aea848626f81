//! A kill between each two steps of a refund.

use anyhow::Result;
use serde_json::json;

use super::shop::{Buyer, Fate::Refunded, Order, Shop, Step};
use crate::{
    drill::{ground::Ground, report::Outcome},
    wait::until,
};

const STEPS: [Step; 5] = [
    ("the apps and the worker before Stripe hears of the refund", Refunded, while_stripe_is_down),
    ("the worker before the refund is made", Refunded, |shop, buyer| while_sending(shop, buyer, "hold_before")),
    ("the worker after the refund is made", Refunded, |shop, buyer| while_sending(shop, buyer, "hold_after")),
    ("the worker after the refund is made, until Stripe has forgotten its key", Refunded, for_a_day),
    ("the apps between a pending refund's webhook and its record", Refunded, while_hearing),
];

pub fn kill_between_steps(ground: &Ground) -> Result<Outcome> {
    Shop::endure(ground, &STEPS)
}

fn while_stripe_is_down(shop: &Shop, buyer: Buyer) -> Result<Order> {
    let order = paid(shop, buyer)?;
    shop.stripe("set_down", json!({ "down": true }))?;
    cancel(shop, &order)?;
    until_refund(shop, &order, "attempts > 0")?;
    shop.kill_apps()?;
    shop.kill_worker()?;
    shop.stripe("set_down", json!({ "down": false }))?;
    finish(shop, order)
}

fn while_sending(shop: &Shop, buyer: Buyer, hold: &str) -> Result<Order> {
    finish(shop, interrupted(shop, buyer, hold)?)
}

fn for_a_day(shop: &Shop, buyer: Buyer) -> Result<Order> {
    let order = interrupted(shop, buyer, "hold_after")?;
    shop.stripe("forget_idempotency_keys", json!({}))?;
    finish(shop, order)
}

fn while_hearing(shop: &Shop, buyer: Buyer) -> Result<Order> {
    let order = paid(shop, buyer)?;
    shop.stripe("start_refunds_as", json!({ "status": "pending" }))?;
    cancel(shop, &order)?;
    until_refund(shop, &order, "status = 'pending'")?;
    shop.stripe("start_refunds_as", json!({ "status": "succeeded" }))?;

    shop.set_webhooks("send")?;
    shop.hold("retrieve_refund", "hold_after")?;
    let id = shop.site.sql(&format!("select provider_id from refund where booking_id = '{}'", order.booking))?;
    shop.stripe("set_refund", json!({ "id": id, "status": "succeeded" }))?;
    shop.until_held()?;
    shop.kill_apps()?;
    shop.release()?;
    until_refund(shop, &order, "status = 'succeeded'").map(|()| order)
}

/// From here on no webhook comes, so the worker has to find out for itself.
fn paid(shop: &Shop, buyer: Buyer) -> Result<Order> {
    let order = shop.order(buyer)?;
    shop.pay(&order)?;
    shop.until_booking_is(&order, "confirmed")?;
    shop.set_webhooks("drop").map(|()| order)
}

fn cancel(shop: &Shop, order: &Order) -> Result<()> {
    shop.cancel(order)?;
    shop.until_booking_is(order, "cancelled")
}

fn interrupted(shop: &Shop, buyer: Buyer, hold: &str) -> Result<Order> {
    let order = paid(shop, buyer)?;
    shop.hold("create_refund", hold)?;
    cancel(shop, &order)?;
    shop.until_held()?;
    shop.kill_worker()?;
    shop.release().map(|()| order)
}

fn finish(shop: &Shop, order: Order) -> Result<Order> {
    shop.hurry()?;
    until_refund(shop, &order, "status = 'succeeded'").map(|()| order)
}

fn until_refund(shop: &Shop, order: &Order, condition: &str) -> Result<()> {
    let row = format!("refund where booking_id = '{}' and {condition}", order.booking);
    until(&format!("there is one {row}"), || Ok(shop.site.count(&row)? == 1))
}
