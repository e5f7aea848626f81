//! What a page needs to know of a stored picture.

use serde::Deserialize;
use sqlx::{Postgres, error::BoxDynError, postgres::PgValueRef, types::Json};

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Picture {
    /// Changes with the content.
    pub digest: String,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Size {
    Small,
    Large,
}

/// From the SQL function `outline`.
impl sqlx::Decode<'_, Postgres> for Picture {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        Ok(Json::<Self>::decode(value)?.0)
    }
}
