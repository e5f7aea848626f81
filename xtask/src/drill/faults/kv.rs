//! kv is killed, wiped and frozen.

use std::time::Duration;

use anyhow::Result;

use super::outage::Outage;
use crate::{
    drill::{
        sale::{Sale, history::Errand},
        servers::valkey,
    },
    stack::Stack,
};

/// All that needs no session.
pub const WITHOUT_KV: [Errand; 4] = [Errand::OrderByToken, Errand::PublicPage, Errand::CachedLink, Errand::UnknownLink];

pub fn kill(stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    go_without(Outage::Killed("kv"), stack, sale)
}

pub fn freeze(stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    go_without(Outage::Frozen("kv"), stack, sale)
}

pub fn wipe(stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    valkey::wipe(&stack.url_of("kv"))?;
    let recovery = sale.recovery()?;
    let signed_in_again = sale.history.answers().iter().any(|answer| answer.errand == Errand::SignIn && answer.served);
    sale.promise("people are signed out, and can sign in again", signed_in_again);
    sale.promise_served(&WITHOUT_KV);
    Ok(Some(recovery))
}

fn go_without(outage: Outage, stack: &Stack, sale: &mut Sale) -> Result<Option<Duration>> {
    let recovery = outage.endure(stack, sale, |sale, answers| {
        sale.promise_refused(&[Errand::OrderBySession], answers);
        sale.promise("a seat map can be seen", sale.site.guest.page(&sale.season.page())?.status == 200);
        Ok(())
    })?;
    sale.promise_served(&WITHOUT_KV);
    Ok(Some(recovery))
}
