//! Logs go to standard error: as text for a person at a terminal, and otherwise as JSON lines.

use std::io::{IsTerminal, stderr};

use tracing_subscriber::EnvFilter;

pub fn start() {
    // The session layer would log every malformed cookie, and every request of an outage. The probe says that once.
    let usual = "warn,zaseki=info,tower_sessions=error,tower_sessions_core=off";
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| usual.into());
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(stderr);
    if stderr().is_terminal() { logs.init() } else { logs.json().flatten_event(true).with_span_list(false).init() }
}
