//! Keeping each part's log within bounds.

use std::{
    fs::File,
    io::{self, Seek, SeekFrom},
    path::Path,
};

const LARGEST: u64 = 20 * 1024 * 1024;

/// Moves the end of a full log to `NAME.log.1`. The part keeps its log open and appends to it, so the
/// file is copied and emptied, and not renamed.
pub fn rotate(path: &Path) -> io::Result<()> {
    let length = path.metadata()?.len();
    if length < LARGEST {
        return Ok(());
    }
    let mut log = File::options().read(true).write(true).open(path)?;
    log.seek(SeekFrom::Start(if length > 2 * LARGEST { length - LARGEST } else { 0 }))?;
    let copied = File::create(path.with_extension("log.1")).and_then(|mut older| io::copy(&mut log, &mut older));
    // Also if the copy failed, which a full disk would cause.
    log.set_len(0)?;
    copied.map(drop)
}
