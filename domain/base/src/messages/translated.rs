//! Text that staff have written, perhaps in several languages.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::{Postgres, error::BoxDynError, postgres::PgValueRef, types::Json};

use super::Language;
use crate::Result;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Translated {
    /// For a reader whose language has no translation, and for programs.
    pub text: String,
    /// By language code.
    pub translations: BTreeMap<String, String>,
}

impl Translated {
    pub fn get(&self, language: Language) -> &str {
        self.translations.get(language.code()).unwrap_or(&self.text)
    }

    /// Puts the text and each translation through `tidy`. A translation that was left empty is none.
    pub fn tidied(&self, tidy: impl Fn(&str) -> Result<String>) -> Result<Self> {
        let given = self.translations.iter().filter(|(_, text)| !text.trim().is_empty());
        let translations = given.map(|(code, text)| Ok((Language::parse(code)?.code().to_owned(), tidy(text)?)));
        Ok(Self { text: tidy(&self.text)?, translations: translations.collect::<Result<_>>()? })
    }
}

/// From the SQL function `translated`.
impl sqlx::Decode<'_, Postgres> for Translated {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        Ok(Json::<Self>::decode(value)?.0)
    }
}

impl From<&str> for Translated {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Translated {
    fn from(text: String) -> Self {
        Self { text, translations: BTreeMap::new() }
    }
}
