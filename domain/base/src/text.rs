//! Text that people type, tidied and bounded on its way in.

use unicode_normalization::UnicodeNormalization;

use crate::{Error, Result, msg};

/// One line that must be filled in.
pub fn line(field: &'static str, typed: &str, max: usize) -> Result<String> {
    optional_line(field, typed, max)?.ok_or_else(|| Error::invalid(field, msg!("text-missing", field)))
}

/// One line, if anything was typed.
pub fn optional_line(field: &'static str, typed: &str, max: usize) -> Result<Option<String>> {
    let text = bounded(field, one_line(typed), max)?;
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// Any number of lines, or none.
pub fn paragraphs(field: &'static str, typed: &str, max: usize) -> Result<String> {
    let lines: Vec<_> = typed.trim().lines().map(one_line).collect();
    bounded(field, lines.join("\n"), max)
}

/// Turns each run of line breaks and other control characters into a space.
pub fn one_line(typed: &str) -> String {
    let parts: Vec<_> = typed.split(char::is_control).filter(|part| !part.is_empty()).collect();
    parts.join(" ").trim().to_owned()
}

/// Full-width letters, digits and spaces as their ordinary forms, and accents composed.
pub fn narrow(text: &str) -> String {
    let narrowed = |letter| match letter {
        '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
        '\u{3000}' | '\u{a0}' => ' ',
        _ => letter,
    };
    text.chars().map(narrowed).nfc().collect()
}

/// Letters and digits only, in one case, one width and one kind of kana, for matching a heading or a
/// label. What a search box compares is folded further, by the SQL function `search_key`.
pub fn search_key(text: &str) -> String {
    let usual = |letter| match letter {
        'ァ'..='ヶ' => char::from_u32(u32::from(letter) - 0x60).unwrap_or(letter),
        _ => letter,
    };
    text.nfkc().flat_map(char::to_lowercase).filter(|letter| letter.is_alphanumeric()).map(usual).collect()
}

/// An input method shows "たなk" on the way to "たなか".
pub fn without_half_a_kana(typed: &str) -> &str {
    let rest = typed.trim_end_matches(|letter| matches!(letter, 'a'..='z' | 'ａ'..='ｚ'));
    if rest.ends_with(|letter| matches!(letter, 'ぁ'..='ゖ')) { rest } else { typed }
}

/// A search key in which "row C, seat 12", "C-12" and "C列12番" are the same, and "1-12" and "11-2"
/// are not.
pub fn seat_key(text: &str) -> String {
    let folded = text.nfkc().collect::<String>().to_lowercase();
    // A Japanese keyboard types "ー" for a hyphen.
    let spaced = ["row", "seat", "列", "番", "ー"].into_iter().fold(folded, |text, word| text.replace(word, " "));
    spaced.split(|letter: char| !letter.is_alphanumeric()).map(search_key).fold(String::new(), |key, word| {
        let between_digits = key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric);
        key + if between_digits { "-" } else { "" } + &word
    })
}

fn bounded(field: &'static str, text: String, max: usize) -> Result<String> {
    if text.chars().count() > max {
        return Err(Error::invalid(field, msg!("text-too-long", field, max)));
    }
    Ok(text)
}

/// `1057` as "1,057".
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_letters_that_are_on_their_way_to_a_kana_are_left_out() {
        for (typed, sought) in
            [("たなk", "たな"), ("さとｓｈ", "さと"), ("tanaka", "tanaka"), ("田中 taro", "田中 taro")]
        {
            assert_eq!(without_half_a_kana(typed), sought);
        }
    }

    #[test]
    fn a_line_loses_its_breaks_and_keeps_its_letters() {
        assert_eq!(line("name", " 𠮷田\u{3000}髙子\r\nBcc:\0x ", 50).unwrap(), "𠮷田\u{3000}髙子 Bcc: x");
    }

    #[test]
    fn a_blank_or_overlong_line_is_refused_by_name() {
        assert_eq!(line("name", "\u{3000}\n", 5).unwrap_err().to_string(), "The name is missing.");
        let error = line("title", "abcdef", 5).unwrap_err();
        assert_eq!(error.to_string(), "The title is longer than 5 characters.");
    }
}
