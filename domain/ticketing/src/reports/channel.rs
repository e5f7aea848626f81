//! What a channel is called in a report.

use base::{
    messages::{ToValue, Value},
    msg,
};

/// The channel that every published performance has.
pub const POSTER: &str = "poster";

pub fn channel_label(name: &str) -> Value {
    if name == POSTER { msg!("poster-channel").to_value() } else { name.to_value() }
}
