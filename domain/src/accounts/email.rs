//! A mail address in the one spelling under which it is stored.

use std::fmt;

use lettre::message::Mailbox;
use unicode_normalization::UnicodeNormalization;

use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(transparent)]
pub struct Email(String);

impl Email {
    pub fn parse(typed: &str) -> Result<Self> {
        let folded = typed.nfkc().collect::<String>().trim().to_lowercase();
        let plain = !folded.contains(|letter: char| letter.is_whitespace() || letter.is_control());
        // Read as a header is, which refuses or respells quoted names and address literals.
        let is_mailable = || folded.parse().is_ok_and(|to: Mailbox| to.email.to_string() == folded);
        if plain && folded.len() <= 254 && is_mailable() {
            Ok(Self(folded))
        } else {
            Err(Error::invalid("email", "Give a mail address, such as name@example.com."))
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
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
    fn what_could_not_be_mailed_is_refused() {
        for typed in ["", "aki", "a@b@example.com", "a@example.com\r\nBcc: b@example.com", "a\0@example.com"] {
            assert!(Email::parse(typed).is_err(), "{typed:?}");
        }
    }
}
