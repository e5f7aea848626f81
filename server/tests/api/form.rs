//! A form on a page, filled in and sent as a browser would.

use crate::{
    markup,
    visitor::{Answer, Visitor},
};

#[derive(Clone)]
pub struct Form {
    visitor: Visitor,
    action: String,
    html: String,
    fields: Vec<(String, String)>,
}

impl Visitor {
    /// The form at `path` that has these words in it.
    pub async fn form(&self, path: &str, words: &str) -> Form {
        Form::on(self, path, &self.get(path).await.expect(200), words)
    }
}

impl Form {
    #[track_caller]
    fn on(visitor: &Visitor, path: &str, page: &Answer, words: &str) -> Self {
        let html = markup::forms(&page.text).find(|form| form.contains(words));
        let html = html.unwrap_or_else(|| panic!("no form says {words:?}"));
        let sent = markup::controls(html).into_iter().filter(|control| control.is_sent);
        let fields = sent.map(|control| (control.name, control.value)).collect();
        let action = markup::tags(html).next().unwrap().get("action").unwrap_or(path.to_owned());
        Self { visitor: visitor.clone(), action, html: html.to_owned(), fields }
    }

    /// The form that has these words, on the page that sending this one gave.
    #[track_caller]
    pub fn again(&self, page: &Answer, words: &str) -> Self {
        Self::on(&self.visitor, &self.action, page, words)
    }

    pub fn set(mut self, name: &str, value: impl ToString) -> Self {
        self.fields.retain(|(other, _)| other != name);
        self.add(name, value)
    }

    pub fn add(mut self, name: &str, value: impl ToString) -> Self {
        self.fields.push((name.to_owned(), value.to_string()));
        self
    }

    /// Types into the field that has this label.
    #[track_caller]
    pub fn fill(self, label: &str, value: &str) -> Self {
        let name = self.name_of(label);
        self.set(&name, value)
    }

    #[track_caller]
    pub fn value(&self, label: &str) -> &str {
        let name = self.name_of(label);
        self.fields.iter().find(|(other, _)| *other == name).map_or("", |(_, value)| value)
    }

    #[track_caller]
    fn name_of(&self, label: &str) -> String {
        let mut labels = self.html.split(r#"<label for="field-"#).skip(1).filter_map(|rest| rest.split_once(r#"">"#));
        labels
            .find(|(_, rest)| rest.starts_with(&format!("{label}<")))
            .unwrap_or_else(|| panic!("no field is labelled {label:?}"))
            .0
            .to_owned()
    }

    pub async fn send(&self) -> Answer {
        let fields: Vec<_> = self.fields.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        self.visitor.submit(&self.action, &fields).await
    }
}
