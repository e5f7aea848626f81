//! Turning a file's bytes into text. The encoding is chosen, never guessed.

use std::borrow::Cow;

use crate::{Error, Result, msg};

#[derive(Clone, Copy, Debug)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// A name from the Encoding Standard, or nothing for UTF-8.
    pub fn parse(name: &str) -> Result<Self> {
        let name = if name.is_empty() { "utf-8" } else { name };
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())
            .map(Self)
            .ok_or_else(|| Error::invalid("encoding", msg!("unknown-encoding")))
    }

    /// A byte-order mark overrules the choice.
    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>> {
        let (used, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((self.0, 0));
        let decode = |bytes| used.decode_without_bom_handling_and_without_replacement(bytes);
        if super::is_workbook(bytes) {
            return Err(super::faulty(msg!("file-is-a-workbook")));
        }
        if let Some(text) = decode(&bytes[mark..]) {
            return Ok(text);
        }
        let line = bytes.split(|&byte| byte == b'\n').position(|line| decode(line).is_none());
        let message = match line.filter(|_| used.is_ascii_compatible()) {
            Some(line) => msg!("line-in-another-encoding", line = (line + 1).to_string(), encoding = used.name()),
            None => msg!("file-in-another-encoding", encoding = used.name()),
        };
        Err(Error::invalid("encoding", message))
    }
}
