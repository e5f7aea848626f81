//! The errors for a plan that cannot be used.

use base::{Error, Result, messages::Message, msg};

pub(crate) fn faulty(message: Message) -> Error {
    Error::invalid("plan", message)
}

pub(crate) fn at_most(found: usize, limit: usize, things: &str) -> Result<()> {
    if found > limit { Err(over_limit(limit, things)) } else { Ok(()) }
}

pub(crate) fn over_limit(limit: usize, things: &str) -> Error {
    faulty(msg!("plan-over-limit", limit, things))
}
