//! A full house that paid by card is cancelled, and the worker is killed half way through the refunds.

use std::{thread, time::Instant};

use anyhow::{Result, anyhow, ensure};
use serde_json::json;

use super::shop::{Fate, Order, Shop};
use crate::{
    drill::{ground::Ground, report::Outcome},
    wait::until,
};

const ORDERS: usize = 1_000;
const BUYERS_AT_ONCE: usize = 8;

pub fn kill_half_way(ground: &Ground) -> Result<Outcome> {
    let shop = Shop::open(ground, ORDERS)?;
    let orders = sell_out(&shop)?;
    until("every order is confirmed", || Ok(shop.site.count("booking where status = 'confirmed'")? == ORDERS))?;

    // Or the webhooks would record the refunds that the killed worker could not.
    shop.set_webhooks("drop")?;
    let cancellation = format!("/api/v1/performances/{}/cancellation", shop.season.performance);
    shop.site.admin.post(&cancellation, &json!({ "reason": "A typhoon" }))?.require(200)?;
    let refunded = || shop.site.count("refund where status = 'succeeded'");
    until("half are refunded", || Ok(refunded()? >= ORDERS / 2))?;
    shop.hold("create_refund", "hold_after")?;
    shop.until_held()?;
    let killed = Instant::now();
    shop.kill_worker()?;
    ensure!(refunded()? < ORDERS, "the worker had finished when it was killed");
    shop.release()?;

    shop.hurry()?;
    until("all are refunded", || Ok(refunded()? >= ORDERS))?;
    shop.audit(&orders, killed.elapsed())
}

fn sell_out(shop: &Shop) -> Result<Vec<(Order, Fate)>> {
    let buy = |seat| {
        let order = shop.order(shop.buyer(seat)?)?;
        shop.pay(&order).map(|()| (order, Fate::Refunded))
    };
    thread::scope(|scope| {
        let queue =
            |first| scope.spawn(move || (first..ORDERS).step_by(BUYERS_AT_ONCE).map(buy).collect::<Result<Vec<_>>>());
        let mut orders = Vec::new();
        for queue in (0..BUYERS_AT_ONCE).map(queue).collect::<Vec<_>>() {
            orders.extend(queue.join().map_err(|_| anyhow!("a buyer panicked"))??);
        }
        Ok(orders)
    })
}
