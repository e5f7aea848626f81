//! Turning a file's bytes into text. The encoding is chosen, never guessed.

use std::borrow::Cow;

use crate::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// A name from the Encoding Standard, or nothing for UTF-8.
    pub fn parse(name: &str) -> Result<Self> {
        let name = if name.is_empty() { "utf-8" } else { name };
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())
            .map(Self)
            .ok_or_else(|| Error::invalid("encoding", "Give the encoding as utf-8 or shift_jis."))
    }

    /// A byte-order mark overrules the choice.
    pub(crate) fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>> {
        let (text, used, malformed) = self.0.decode(bytes);
        if !malformed {
            return Ok(text);
        }
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().matches('\n').count() + 1;
        let message = format!(
            "Line {line} is not {} text. Set the encoding option to the one that the file was saved in: \
             Excel in Japan saves Shift_JIS (shift_jis), and most other programs UTF-8 (utf-8).",
            used.name(),
        );
        Err(Error::invalid("encoding", message))
    }
}
