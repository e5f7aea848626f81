//! cache is killed, wiped and frozen, and nobody notices.

use std::time::Duration;

use anyhow::Result;

use super::outage::Outage;
use crate::{
    drill::{
        sale::Sale,
        season::{follow, shorten},
        servers::valkey,
    },
    stack::Stack,
};

pub fn kill(stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    go_without(Outage::Killed("cache"), stack, sale)
}

pub fn freeze(stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    go_without(Outage::Frozen("cache"), stack, sale)
}

pub fn wipe(stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    // Nobody has followed it, so no app has it in L1.
    let link = shorten(&sale.site)?;
    valkey::wipe(&stack.url_of("cache"))?;
    follow(&sale.site, &link)?.require(302)?;
    let recovery = sale.recovery()?;
    sale.promise_no_failure();
    Ok(Some(recovery))
}

fn go_without(outage: Outage, stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    let recovery = outage.endure(stack, sale, |sale, _| {
        let link = shorten(&sale.site)?;
        follow(&sale.site, &link)?.require(302).map(drop)
    })?;
    sale.promise_no_failure();
    Ok(Some(recovery))
}
