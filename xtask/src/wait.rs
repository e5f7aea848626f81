//! Waiting for something to come true.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};

/// Long enough for a lease to run out twice on a busy machine. It ends a drill that is stuck, and promises nothing.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// An error counts as "not yet", because what is asked may be the very part that is down.
pub fn until(what: &str, mut is_so: impl FnMut() -> Result<bool>) -> Result<()> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match is_so() {
            Ok(true) => return Ok(()),
            _ if Instant::now() < deadline => sleep(Duration::from_millis(150)),
            Ok(false) => bail!("gave up waiting until {what}"),
            Err(error) => bail!("gave up waiting until {what}: {error:#}"),
        }
    }
}
