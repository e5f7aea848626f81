//! A form that edits a record carries a digest of each value that it was drawn with. So a save changes
//! only what its sender changed, and never undoes what someone else has saved meanwhile.

use base::{Error, Result, msg, secret};

use super::{Fields, language};

/// A record as its form shows it: each field's name, its label and its value.
#[derive(Default)]
pub struct Stored(Vec<(String, String, String)>);

impl Stored {
    pub fn with(mut self, name: &str, label: impl Into<String>, value: impl ToString) -> Self {
        self.0.push((name.to_owned(), label.into(), value.to_string()));
        self
    }

    /// For a form that starts from a record, and does not edit it.
    pub fn fill(&self, fields: Fields) -> Fields {
        self.0.iter().fold(fields, |fields, (name, _, value)| fields.or(name, value))
    }

    /// A form that comes back keeps what it has. Draw it with `<Hidden name="was" />`.
    pub fn draw(&self, fields: Fields) -> Fields {
        if fields.has("was") { fields } else { self.fill(fields).with("was", self.digests()) }
    }

    /// Gives the fields that the sender left alone their present values. Refuses if someone else has
    /// changed a field that the sender changed too.
    pub fn merge(&self, fields: &mut Fields) -> Result<()> {
        self.merge_unless(fields, |is_changed_by_both| is_changed_by_both)
    }

    /// For a record whose fields depend on each other: refuses if someone else has changed any.
    pub fn merge_if_untouched(&self, fields: &mut Fields) -> Result<()> {
        self.merge_unless(fields, |_| true)
    }

    fn merge_unless(&self, fields: &mut Fields, is_news: impl Fn(bool) -> bool) -> Result<()> {
        let (was, mut news) = (fields.get("was").to_owned(), Vec::new());
        for (name, label, now) in self.0.iter().filter(|_| !was.is_empty()) {
            let is_as_drawn = |value: &str| was.contains(&digest(name, value));
            if is_as_drawn(now) || digest(name, now) == digest(name, fields.get(name)) {
                continue;
            }
            let is_changed_by_both = !is_as_drawn(fields.get(name));
            if is_news(is_changed_by_both) {
                news.push(if now.is_empty() {
                    msg!("field-is-now-empty", label)
                } else {
                    msg!("field-is-now", label, now = format!("{now:.200}"))
                });
            }
            if !is_changed_by_both {
                *fields = std::mem::take(fields).with(name, now);
            }
        }
        *fields = std::mem::take(fields).with("was", self.digests());
        if news.is_empty() {
            return Ok(());
        }
        Err(Error::Stale(msg!("saved-meanwhile", news = language::current().sentences(news))))
    }

    fn digests(&self) -> String {
        self.0.iter().map(|(name, _, value)| digest(name, value) + ".").collect()
    }
}

/// A browser sends each line break as two characters.
fn digest(name: &str, value: &str) -> String {
    secret::digest(&format!("{name}={}", value.replace("\r\n", "\n")))
}
