//! Writing CSV that Excel opens correctly, and in which nobody's text becomes a formula.

use crate::{Error, Result, money::Money};

pub enum Cell<'a> {
    Text(&'a str),
    /// Such as a phone number, which is text even if it is all digits.
    Digits(&'a str),
    /// Written by us, so its minus sign is harmless.
    Figure(String),
    Number(i64),
    /// A number too, in whole units such as euros.
    Money(Money),
}

pub fn write_csv<'a, const N: usize>(
    header: [impl AsRef<str>; N],
    lines: impl IntoIterator<Item = [Cell<'a>; N]>,
) -> Result<Vec<u8>> {
    // Without the byte-order mark, Excel takes UTF-8 for the local code page.
    let lines = [header.map(|name| Cell::Figure(name.as_ref().to_owned()))].into_iter().chain(lines);
    Ok(["\u{feff}".as_bytes(), &continue_csv(lines)?].concat())
}

/// More lines for a file that has been begun.
pub fn continue_csv<'a, const N: usize>(lines: impl IntoIterator<Item = [Cell<'a>; N]>) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for line in lines {
        let cells = line.map(|cell| match cell {
            Cell::Text(text) | Cell::Digits(text) if needs_guard(text) => format!("'{text}"),
            Cell::Digits(text) if loses_digits(text) => format!("'{text}"),
            Cell::Text(text) | Cell::Digits(text) => text.to_owned(),
            Cell::Figure(figure) => figure,
            Cell::Number(number) => number.to_string(),
            Cell::Money(money) => money.figure().replace(',', ""),
        });
        writer.write_record(cells).map_err(Error::internal)?;
    }
    writer.into_inner().map_err(Error::internal)
}

/// Also true of text that already looks guarded, so that removing the guard is never wrong.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
}

/// Excel drops a number's leading zeros, and shows one of twelve digits as 8.19E+11.
fn loses_digits(text: &str) -> bool {
    let text = crate::text::narrow(text);
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') && (text.starts_with('0') || text.len() >= 12)
}

pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}
