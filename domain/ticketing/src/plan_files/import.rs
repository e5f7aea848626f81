//! Reading an uploaded plan, in any of its formats.

use base::{Error, Result, messages::Language, msg, sheets, sheets::Encoding};

use super::{Imported, pretix, seat_list};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Pretix,
    Csv,
    Xlsx,
}

impl Format {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Pretix => "application/json",
            Self::Csv => "text/csv",
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        }
    }

    pub fn of_media_type(content_type: &str) -> Option<Self> {
        let essence = content_type.split(';').next()?.trim();
        [Self::Pretix, Self::Csv, Self::Xlsx]
            .into_iter()
            .find(|format| format.media_type().eq_ignore_ascii_case(essence))
    }

    pub fn of_file_name(name: &str) -> Result<Self> {
        match name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "json" => Ok(Self::Pretix),
            "csv" | "tsv" | "txt" => Ok(Self::Csv),
            "xlsx" => Ok(Self::Xlsx),
            _ => Err(Error::invalid("file", msg!("plan-file-kind"))),
        }
    }
}

/// What the file leaves unnamed, such as its only zone, is named in `language`.
pub async fn read(
    file: impl AsRef<[u8]> + Send + 'static,
    format: Format,
    encoding: Encoding,
    language: Language,
) -> Result<Imported> {
    let work = move || {
        let mut imported = match format {
            Format::Pretix => pretix::import(&encoding.decode(file.as_ref())?, language)?,
            Format::Csv => seat_list::read_csv(&encoding.decode(file.as_ref())?, language)?,
            Format::Xlsx => seat_list::read_xlsx(file.as_ref(), language)?,
        };
        imported.warnings.extend(imported.plan.warnings());
        Ok(imported)
    };
    sheets::in_turn(work).await
}
