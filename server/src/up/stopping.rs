//! Asking a process to end, and waiting for that.

use std::time::Duration;

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use tokio::time::{Instant, sleep};

pub const PATIENCE: Duration = Duration::from_secs(60);

/// Every part ends promptly and cleanly on SIGINT. On SIGTERM, PostgreSQL would wait for its clients.
pub fn ask_to_stop(pid: u32) {
    let _ = kill(Pid::from_raw(pid.cast_signed()), Signal::SIGINT);
}

pub async fn until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() && Instant::now() < deadline {
        sleep(Duration::from_millis(50)).await;
    }
}
