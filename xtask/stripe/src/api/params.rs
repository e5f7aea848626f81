//! A call's parameters, such as `line_items[0][quantity]=1`. Each is taken once, and any that is left is unknown.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde_json::{Value, json};

use super::Refusal;
use crate::account::Metadata;

#[derive(Clone)]
pub struct Params(BTreeMap<String, String>);

impl Params {
    pub fn parse(form: &str) -> Self {
        let mut params = BTreeMap::<String, String>::new();
        for (name, value) in url::form_urlencoded::parse(form.as_bytes()) {
            let name = match name.strip_suffix("[]") {
                Some(list) => format!("{list}[{}]", params.keys().filter(|known| known.starts_with(list)).count()),
                None => name.into_owned(),
            };
            params.insert(name, value.into_owned());
        }
        Self(params)
    }

    pub fn has(&self, prefix: &str) -> bool {
        self.0.keys().any(|name| name.starts_with(prefix))
    }

    pub fn text(&mut self, name: &str, longest: usize) -> Result<Option<String>, Refusal> {
        match self.0.remove(name) {
            Some(text) if text.is_empty() => {
                Err(Refusal::invalid(name, "is empty").with_code("parameter_invalid_empty"))
            }
            Some(text) if text.chars().count() > longest => Err(Refusal::invalid(name, "is too long")),
            text => Ok(text),
        }
    }

    pub fn id(&mut self, name: &str) -> Result<Option<String>, Refusal> {
        self.text(name, 255)
    }

    pub fn number(&mut self, name: &str, range: RangeInclusive<i64>) -> Result<Option<i64>, Refusal> {
        let Some(text) = self.0.remove(name) else { return Ok(None) };
        let refusal =
            || Refusal::invalid(name, &format!("must be in {range:?}")).with_code("parameter_invalid_integer");
        text.parse().ok().filter(|number| range.contains(number)).map(Some).ok_or_else(refusal)
    }

    pub fn one_of(&mut self, name: &str, choices: &[&str]) -> Result<Option<String>, Refusal> {
        match self.0.remove(name) {
            Some(choice) if !choices.contains(&choice.as_str()) => {
                Err(Refusal::invalid(name, &format!("must be one of {}", choices.join(", "))))
            }
            choice => Ok(choice),
        }
    }

    pub fn list(&mut self, name: &str, choices: &[&str]) -> Result<Vec<String>, Refusal> {
        let mut list = Vec::new();
        while let Some(choice) = self.one_of(&format!("{name}[{}]", list.len()), choices)? {
            list.push(choice);
        }
        Ok(list)
    }

    pub fn url(&mut self, name: &str) -> Result<Option<String>, Refusal> {
        let is_web = |url: &str| url::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
        match self.text(name, 5000)? {
            Some(url) if !is_web(&url) => Err(Refusal::invalid(name, "is not a URL").with_code("url_invalid")),
            url => Ok(url),
        }
    }

    pub fn metadata(&mut self, name: &str) -> Result<Metadata, Refusal> {
        let key_in = |param: &str| Some(param.strip_prefix(name)?.strip_prefix('[')?.strip_suffix(']')?.to_owned());
        let entries = self.0.extract_if(.., |param, _| key_in(param).is_some());
        let metadata: Metadata = entries.filter_map(|(param, value)| Some((key_in(&param)?, value))).collect();
        if metadata.len() > 50 || metadata.iter().any(|(key, value)| key.len() > 40 || value.chars().count() > 500) {
            return Err(Refusal::invalid(name, "takes 50 keys of 40 characters, with values of 500"));
        }
        Ok(metadata)
    }

    /// Takes a parameter that must be there, with one of the methods above.
    pub fn required<T>(
        &mut self,
        name: &str,
        take: impl FnOnce(&mut Self, &str) -> Result<Option<T>, Refusal>,
    ) -> Result<T, Refusal> {
        take(self, name)?.ok_or_else(|| Refusal::invalid(name, "is required").with_code("parameter_missing"))
    }

    pub fn finish(self) -> Result<(), Refusal> {
        let unknown = |name: &String| Refusal::invalid(name, "is an unknown parameter").with_code("parameter_unknown");
        self.0.keys().next().map(unknown).map_or(Ok(()), Err)
    }

    pub fn nested(&self) -> Value {
        let mut nested = json!({});
        for (name, value) in &self.0 {
            let steps = name.split('[').map(|step| step.trim_end_matches(']'));
            *steps.fold(&mut nested, child) = json!(value);
        }
        nested
    }
}

/// Makes room for it if need be. A small number is a place in a list, and anything else a key.
fn child<'a>(parent: &'a mut Value, step: &str) -> &'a mut Value {
    let Ok(place) = step.parse::<u8>().map(usize::from) else {
        if !parent.is_object() {
            *parent = json!({});
        }
        return &mut parent[step];
    };
    let mut list = parent.as_array().cloned().unwrap_or_default();
    list.resize(list.len().max(place + 1), Value::Null);
    *parent = Value::Array(list);
    &mut parent[place]
}
