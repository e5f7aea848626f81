//! What people give beside their name. Each is optional, and each is stored in one spelling.

use unicode_normalization::UnicodeNormalization;

use crate::{Result, text};

/// How a name is read (フリガナ). Any kind of kana becomes full-width katakana, and other scripts stay as typed.
pub fn reading(typed: &str) -> Result<Option<String>> {
    let katakana = |letter| match letter {
        'ぁ'..='ゖ' | 'ゝ' | 'ゞ' => char::from_u32(u32::from(letter) + 0x60),
        '｡'..='ﾟ' => [letter].into_iter().nfkc().next(),
        // Voicing marks that were typed as letters of their own.
        '゛' => Some('\u{3099}'),
        '゜' => Some('\u{309a}'),
        _ => Some(letter),
    };
    let words = typed.split_whitespace().map(|word| word.chars().filter_map(katakana).nfc().collect::<String>());
    text::optional_line("reading", &Vec::from_iter(words).join(" "), 200)
}

/// In ordinary digits and hyphens. Its grouping, its country code and any remark such as an extension stay, since
/// staff read it and no machine dials it.
pub fn phone(typed: &str) -> Result<Option<String>> {
    let mut phone = String::new();
    for letter in text::narrow(typed).chars() {
        // A Japanese keyboard types "ー" for a hyphen.
        let is_dash = matches!(letter, '‐'..='―' | '−' | 'ー' | 'ｰ');
        phone.push(if is_dash && phone.ends_with(|last: char| last.is_ascii_digit()) { '-' } else { letter });
    }
    text::optional_line("phone", &phone, 40)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_kana_is_one_reading() {
        for typed in ["やまだ　ぺー", "ヤマダ ペー", " ﾔﾏﾀﾞ  ﾍﾟｰ", "やまた゛ へ゜ー"] {
            assert_eq!(reading(typed).unwrap().as_deref(), Some("ヤマダ ペー"), "{typed}");
        }
    }

    #[test]
    fn a_reading_in_another_script_stays_as_typed() {
        for typed in ["Zoë Müller", "김 민준", "Ａｋｉ"] {
            assert_eq!(reading(typed).unwrap().as_deref(), Some(typed));
        }
    }

    #[test]
    fn a_phone_number_loses_only_its_width() {
        for (typed, stored) in [
            ("０９０ー００００−０１２３", "090-0000-0123"),
            ("09000000123", "09000000123"),
            ("＋８１　９０", "+81 90"),
            ("03-0000-0123 ホール", "03-0000-0123 ホール"),
        ] {
            assert_eq!(phone(typed).unwrap().as_deref(), Some(stored));
        }
    }

    #[test]
    fn each_may_be_left_blank_but_not_be_endless() {
        for parse in [reading, phone] {
            assert_eq!(parse("\u{3000}\n").unwrap(), None);
            assert!(parse(&"1".repeat(201)).is_err());
        }
    }
}
