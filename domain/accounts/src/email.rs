//! A mail address in the one spelling under which it is stored.

use std::fmt;

use base::{Error, Result, msg};
use lettre::Address;
use unicode_normalization::UnicodeNormalization;

/// In lower case, with its domain in ASCII.
#[derive(Clone, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(transparent)]
pub struct Email(String);

impl Email {
    pub fn parse(typed: &str) -> Result<Self> {
        let refuse = |message| Err(Error::invalid("email", message));
        let no_address = || refuse(msg!("email-invalid"));
        let folded = fold(typed);
        let Some((name, domain)) = folded.split_once('@') else { return no_address() };
        let Ok(domain) = idna::domain_to_ascii_strict(domain) else { return no_address() };
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || ".!#$%&'*+-/=?^_`{|}~".contains(letter);
        let is_top_level = |ending: &str| ending.len() > 1 && ending.starts_with(char::is_alphabetic);

        if !name.is_ascii() {
            refuse(msg!("email-not-ascii"))
        } else if name.is_empty() || name.len() > 64 || !name.chars().all(is_allowed) {
            no_address()
        } else if name.split('.').any(str::is_empty) {
            refuse(msg!("email-stray-dot"))
        } else if !domain.rsplit_once('.').is_some_and(|(_, ending)| is_top_level(ending)) {
            refuse(msg!("email-without-ending"))
        } else if name.len() + domain.len() >= 254 {
            no_address()
        } else {
            Ok(Self(format!("{name}@{domain}")))
        }
    }

    /// Each spelling under which an account may have what was typed, the closest first. Accounts keep
    /// the one that they were opened with, also if `parse` would not take it today.
    pub(super) fn spellings(typed: &str) -> Vec<String> {
        let folded = fold(typed);
        let Some((name, domain)) = folded.rsplit_once('@').filter(|_| !folded.contains(char::is_control)) else {
            return Vec::new();
        };
        let domains =
            [Some(domain.to_owned()), idna::domain_to_ascii(domain).ok(), Some(idna::domain_to_unicode(domain).0)];
        domains.into_iter().flatten().map(|domain| format!("{name}@{domain}")).collect()
    }

    /// The same for every spelling of an address.
    pub fn identity(typed: &str) -> String {
        Self::spellings(typed).pop().unwrap_or_default()
    }

    /// As a mail server must be given it.
    pub fn for_sending(&self) -> Result<Address> {
        let (name, domain) = self.0.rsplit_once('@').unwrap_or_default();
        Address::new(name, idna::domain_to_ascii(domain).map_err(Error::internal)?).map_err(Error::internal)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Without what comes along when an address is copied from a page or a mail: invisible characters,
/// "mailto:", and a name before angle brackets.
fn fold(typed: &str) -> String {
    let is_invisible = |letter: &char| matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let plain = typed.nfkc().filter(|letter| !is_invisible(letter)).collect::<String>().trim().to_lowercase();
    let bracketed =
        plain.strip_suffix('>').and_then(|rest| rest.split_once('<')).filter(|(name, _)| !name.contains('@'));
    bracketed.map_or(&*plain, |(_, address)| address).trim_start_matches("mailto:").to_owned()
}

impl fmt::Display for Email {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_width_and_spaces_make_no_second_address() {
        for typed in ["Aki@Example.com ", "aki@example.com", "ａｋｉ＠example.com\u{3000}"] {
            assert_eq!(Email::parse(typed).unwrap().as_str(), "aki@example.com");
        }
    }

    #[test]
    fn an_address_is_the_same_however_it_was_typed_or_pasted() {
        for typed in [
            "hana@bühne.example",
            "hana@xn--bhne-0ra.example",
            "hana@BÜHNE。example",
            "mailto:hana@bühne.example",
            "Hana <hana@bühne.example>",
            "\u{200b}hana@bühne.example\u{202c}",
        ] {
            assert_eq!(Email::parse(typed).unwrap().as_str(), "hana@xn--bhne-0ra.example", "{typed}");
        }
    }

    #[test]
    fn a_refusal_names_what_is_wrong_with_the_address() {
        for (typed, cause) in [
            ("さくら@example.jp", "Before the @"),
            ("hana@example", "end of this address"),
            ("hana@192.0.2.1", "end of this address"),
            ("hana..m@example.jp", "two dots"),
            ("hana.@example.jp", "before its @"),
            ("hana@example,jp", "Give a mail address"),
            ("hana@example..jp", "Give a mail address"),
        ] {
            let refusal = Email::parse(typed).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{typed}: {refusal}");
        }
    }

    #[test]
    fn what_could_not_be_mailed_is_refused() {
        for typed in ["", "aki", "a@b@example.com", "a@example.com\r\nBcc: b@example.com", "a\0@example.com"] {
            assert!(Email::parse(typed).is_err(), "{typed:?}");
        }
    }
}
