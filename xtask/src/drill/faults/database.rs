//! database crashes, and restarts from its log.

use std::time::Duration;

use anyhow::Result;

use super::{apps::APPS, outage::Outage};
use crate::{
    drill::sale::{Sale, history::Errand},
    stack::Stack,
    visitor::Visitor,
};

pub fn crash(stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    // Only then is the link surely cached in each. From the shared cache, a slow read counts as a miss.
    for app in APPS {
        Visitor::new(&stack.url_of(app)).get(&format!("/{}", sale.season.link))?.require(302)?;
    }
    let recovery = Outage::Killed("database").endure(stack, sale, |sale, answers| {
        sale.promise_refused(&[Errand::OrderBySession, Errand::OrderByToken, Errand::UnknownLink], answers);
        sale.promise_quick(answers);

        let page = sale.site.guest.page(&sale.season.page())?.require(503)?;
        sale.promise(
            "a browser gets a page",
            page.header("content-type").starts_with("text/html") && page.text.contains("<h1"),
        );
        sale.promise("the page says when to come back", !page.header("retry-after").is_empty());
        Ok(())
    })?;
    sale.promise_served(&[Errand::CachedLink]);
    Ok(Some(recovery))
}
