//! Refusing a workbook that is small as a file but huge once it is opened.

use std::io::{BufRead, BufReader, Cursor, Read};

use super::faulty;
use crate::{Error, Result, msg};

const MB: usize = 1024 * 1024;
/// About three times what the largest hall needs.
const MAX_UNPACKED_MB: usize = 64;
/// For the texts, styles and names, which the reader keeps in memory while it streams the cells.
const MAX_KEPT_MB: usize = 48;
const MAX_PARTS: usize = 5_000;
const MAX_SHEETS: usize = 200;
/// Excel's longest cell, in the widest letters, is half of this.
const MAX_TAG_BYTES: u64 = 256 * 1024;

/// Unpacks into nothing, because the sizes that an archive declares can lie.
pub(super) fn check(file: &[u8]) -> Result<()> {
    let too_intricate = || faulty(msg!("workbook-too-intricate"));
    if file.split(|&byte| byte == b'P').filter(|rest| rest.starts_with(b"K\x01\x02")).count() > MAX_PARTS {
        return Err(too_intricate());
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
    let (mut census, mut tag) = (Census::default(), Vec::new());
    for index in 0..archive.len() {
        let mut part = BufReader::new(archive.by_index(index).map_err(unreadable)?);
        let mut has_texts = false;
        while part.by_ref().take(MAX_TAG_BYTES).read_until(b'<', &mut tag).map_err(unreadable)? > 0 {
            census.add(&tag, &mut has_texts);
            tag.clear();
            if census.unpacked > MAX_UNPACKED_MB * MB {
                return Err(faulty(msg!("workbook-too-large", max = MAX_UNPACKED_MB)));
            }
            if census.kept() > MAX_KEPT_MB * MB || census.sheets > MAX_SHEETS {
                return Err(too_intricate());
            }
        }
    }
    Ok(())
}

#[derive(Default)]
struct Census {
    unpacked: usize,
    text_bytes: usize,
    styles: usize,
    /// Each style gets its own copy of a font's name and of a number format.
    longest_in_a_style: usize,
    sheets: usize,
}

impl Census {
    /// `tag` runs from after one `<` to the next. `has_texts` is whether its part holds the shared texts.
    fn add(&mut self, tag: &[u8], has_texts: &mut bool) {
        self.unpacked += tag.len();
        let name = tag.split(|byte| matches!(byte, b'>' | b'/' | ..=b' ')).next().unwrap_or_default();
        match name.rsplit(|&byte| byte == b':').next().unwrap_or_default() {
            b"sst" => *has_texts = true,
            b"si" => self.text_bytes += 64,
            b"Relationship" | b"definedName" => self.text_bytes += 64 + tag.len(),
            b"xf" | b"font" | b"fill" | b"border" => self.styles += 1,
            b"name" | b"numFmt" => self.longest_in_a_style = self.longest_in_a_style.max(tag.len()),
            b"sheet" => self.sheets += 1,
            b"t" if *has_texts => self.text_bytes += tag.len(),
            _ => {}
        }
    }

    fn kept(&self) -> usize {
        self.text_bytes + self.styles * (512 + 2 * self.longest_in_a_style)
    }
}

pub(super) fn unreadable(cause: impl std::fmt::Display) -> Error {
    faulty(msg!("file-not-xlsx", cause = format!("{:.200}", cause.to_string())))
}
