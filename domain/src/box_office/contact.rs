//! Whom a booking is for, as typed at the desk.

use serde::Serialize;

use crate::{Result, accounts::Email, booking::issue::Guest, text};

/// Only the name is needed.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Contact<'a> {
    pub name: &'a str,
    pub phone: &'a str,
    pub email: &'a str,
    /// For staff only.
    pub note: &'a str,
}

impl Contact<'_> {
    pub(super) fn parse(self) -> Result<Guest> {
        Ok(Guest {
            name: text::line("name", self.name, 200)?,
            phone: text::optional_line("phone", self.phone, 40)?,
            email: (!self.email.trim().is_empty()).then(|| Email::parse(self.email)).transpose()?,
            note: text::optional_line("note", self.note, 500)?,
        })
    }
}
