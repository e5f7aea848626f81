//! The mail server is down, and then refuses one address for good.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::{
    drill::{
        sale::{Sale, audit},
        season::Season,
        site::confirmation_of,
    },
    signals::take_down,
    stack::Stack,
    wait::until,
};

pub fn stop_then_refuse(stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    let site = sale.site.clone();
    let down = take_down(stack, "mail")?;
    // In a performance apart, because the audit wants all of the sale's bookings mailed.
    let (aside, unreachable) = (Season::open(&site, 1)?, site.token_holder("nobody@refused.example")?);
    let booking = aside.order(&unreachable, "refused", aside.seats[0])?.require(201)?.field("/id")?;
    let refused = confirmation_of(&booking);
    until(
        "its mail is tried again",
        || Ok(site.count(&format!("job where key = '{refused}' and attempts > 1"))? == 1),
    )?;
    sale.promise("no mail is given up during an outage", site.count("job where dead_at is not null")? == 0);

    drop(down);
    let (mended, backlog) = (Instant::now(), sale.history.receipts());
    audit::await_mail(&site, &backlog);
    let recovery = mended.elapsed();

    sale.close();
    until("every job has ended", || Ok(site.count("job where done_at is null and dead_at is null")? == 0))?;
    let dead = site.sql("select key from job where dead_at is not null")?;
    sale.promise(&format!("the refused mail is the one dead letter. They are: {dead}"), dead == refused);
    let page = site.signed_in_admin()?.page("/admin/dead-letters")?.require(200)?;
    sale.promise("staff see the dead letter", page.text.contains(&booking));
    sale.promise_no_failure();
    Ok(Some(recovery))
}
