//! The languages, one for each file in `locales/`, and putting a value into one's words.

use std::{fmt, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use sqlx::{Postgres, error::BoxDynError, postgres::PgValueRef};

use super::{Message, ToValue, Value};
use crate::{Error, Result, hall_time, msg, text};

/// A debug build reads them when it starts, so a change of wording needs no compiler.
#[derive(rust_embed::Embed)]
#[folder = "../../locales"]
struct Files;

struct Catalogue {
    code: String,
    bundle: FluentBundle<FluentResource>,
}

static CATALOGUES: LazyLock<Vec<Catalogue>> =
    LazyLock::new(|| Files::iter().filter_map(|name| Catalogue::read(&name)).collect());

impl Catalogue {
    fn read(file: &str) -> Option<Self> {
        let code = file.strip_suffix(".ftl")?.to_owned();
        let source = String::from_utf8(Files::get(file)?.data.into_owned()).ok()?;
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().ok()?]);
        // The marks that would isolate each value are invisible, and end up in subjects and spreadsheets.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) => Some(text::grouped(number.value)),
            _ => None,
        }));
        bundle.add_resource_overriding(FluentResource::try_new(source).unwrap_or_else(|(readable, _)| readable));
        Some(Self { code, bundle })
    }
}

#[derive(Clone, Copy)]
pub struct Language(&'static Catalogue);

impl Language {
    pub fn all() -> impl Iterator<Item = Self> {
        CATALOGUES.iter().map(Self)
    }

    /// Of logs, of the command line, and of files that a program asks for.
    pub fn english() -> Self {
        Self::find("en").expect("locales/en.ftl is part of the build")
    }

    /// By a tag such as `ja` or `en-GB`.
    pub fn find(tag: &str) -> Option<Self> {
        let named = |code: &str| Self::all().find(|language| language.code().eq_ignore_ascii_case(code));
        named(tag).or_else(|| named(tag.split_once('-')?.0))
    }

    pub fn parse(tag: &str) -> Result<Self> {
        let known = || Vec::from_iter(Self::all().map(Self::code));
        Self::find(tag.trim()).ok_or_else(|| Error::invalid("language", msg!("unknown-language", known = known())))
    }

    pub fn code(self) -> &'static str {
        &self.0.code
    }

    /// In its own words.
    pub fn name(self) -> String {
        self.say(msg!("language-name"))
    }

    pub fn say(self, what: impl ToValue) -> String {
        self.word(&what.to_value())
    }

    /// One after another, as in a paragraph.
    pub fn sentences(self, all: impl IntoIterator<Item = impl ToValue>) -> String {
        let all = all.into_iter().map(|one| self.say(one)).filter(|one| !one.is_empty());
        Vec::from_iter(all).join(&self.say(msg!("sentence-separator")))
    }

    fn word(self, value: &Value) -> String {
        match value {
            Value::Text(text) => text.clone(),
            Value::Number(number) => text::grouped(number),
            Value::List(items) => {
                Vec::from_iter(items.iter().map(|item| self.word(item))).join(&self.format(&msg!("list-separator")))
            }
            Value::Money(money) if money.minor < 0 => format!("-{}", self.word(&Value::Money(money.negated()))),
            Value::Money(money) => {
                let (currency, symbol) = (money.currency.code(), money.currency.symbol());
                self.format(&msg!("money", currency, symbol, figure = money.figure()))
            }
            Value::Time { at } => self.format(&hall_time::in_full(at.naive_local())),
            Value::Seat { zone, row, number } => {
                // A plan may spell these out already, as in "C列".
                let (row, number) = (row.trim_end_matches('列'), number.trim_end_matches('番'));
                self.format(&msg!("seat", zone, row, number))
            }
            Value::Translated(text) => text.get(self).to_owned(),
            Value::Message(message) => self.format(message),
        }
    }

    /// A message that no file has, such as one that a later release stored, is shown by its name.
    pub fn format(self, message: &Message) -> String {
        let Some(pattern) = self.0.bundle.get_message(&message.id).and_then(|found| found.value()) else {
            return message.id.to_string();
        };
        let values = message.values.iter().map(|(name, value)| match value {
            Value::Number(number) => (name.as_ref(), FluentValue::from(number)),
            Value::Text(text) => (name.as_ref(), text.as_str().into()),
            value => (name.as_ref(), self.word(value).into()),
        });
        self.0.bundle.format_pattern(pattern, Some(&FluentArgs::from_iter(values)), &mut Vec::new()).into_owned()
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.code() == other.code()
    }
}

impl Eq for Language {}

impl std::hash::Hash for Language {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.code().hash(state);
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.code())
    }
}

/// One whose file has been taken away is read as English.
impl sqlx::Decode<'_, Postgres> for Language {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        Ok(Self::find(value.as_str()?).unwrap_or_else(Self::english))
    }
}
