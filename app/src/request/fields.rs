//! What a form sent, kept as typed so that a refused form can be shown again.

use std::fmt::Display;

use axum::{
    extract::{Form, FromRequest, Request, rejection::FormRejection},
    http::Method,
};
use base::{Error, Result, idempotency_key::IdempotencyKey, ids::SeatId, msg};
use serde::de::DeserializeOwned;

use super::{AppState, Via, WithParam, draft, form};
use crate::problem::Problem;

/// Read from the query of a GET and the body of a POST.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    pairs: Vec<(String, String)>,
    problem: Option<Problem>,
}

impl FromRequest<AppState> for Fields {
    type Rejection = FormRejection;

    async fn from_request(request: Request, app: &AppState) -> Result<Self, FormRejection> {
        let address = (request.method() == Method::GET).then(|| request.uri().clone());
        let Form::<Vec<(String, String)>>(mut pairs) = Form::from_request(request, app).await?;
        if let Some(address) = address {
            let typed = draft::named_in(app, &address).await;
            pairs.retain(|(name, _)| typed.iter().all(|(other, _)| other != name));
            pairs.extend(typed);
        }
        Ok(Self { pairs, problem: None })
    }
}

impl Fields {
    /// As a struct that derives `Default` and `Deserialize`, with `#[serde(default)]`. It skips the fields that it
    /// does not name, so one form can be read as several.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        form::read(&self.pairs)
    }

    /// Of a form that repeats a group of fields, the group whose names end in `suffix`.
    pub fn group(&self, suffix: &str) -> Self {
        let pairs =
            self.pairs.iter().filter_map(|(key, value)| Some((key.strip_suffix(suffix)?.to_owned(), value.clone())));
        Self { pairs: pairs.collect(), problem: None }
    }

    pub(super) fn into_pairs(self) -> Vec<(String, String)> {
        self.pairs
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.pairs.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// As it was typed, to show it again. Empty if it was not sent.
    pub fn get(&self, name: &str) -> &str {
        self.all(name).next().unwrap_or_default()
    }

    pub fn has(&self, name: &str) -> bool {
        !self.get(name).trim().is_empty()
    }

    /// Gives `name` this value, unless it has one.
    pub fn or(self, name: &str, value: impl ToString) -> Self {
        if self.all(name).next().is_some() { self } else { self.and(name, value) }
    }

    /// Gives `name` one more value.
    pub fn and(mut self, name: &str, value: impl ToString) -> Self {
        self.pairs.push((name.to_owned(), value.to_string()));
        self
    }

    /// Replaces what was sent as `name`.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.pairs.retain(|(key, _)| key != name);
        self.and(name, value)
    }

    /// An id that the form was given when it was drawn, so that sending it twice does the thing once.
    pub fn once(&self) -> Result<uuid::Uuid> {
        self.get("once").parse().map_err(|_| Error::invalid("once", msg!("form-incomplete")))
    }

    pub fn key(&self) -> Result<IdempotencyKey> {
        IdempotencyKey::parse(&self.once()?.to_string())
    }

    pub fn has_problem(&self, code: &str) -> bool {
        self.problem.as_ref().is_some_and(|problem| problem.code == code)
    }

    /// Of a hall that is shown a section at a time.
    pub fn section(&self) -> &str {
        self.get("section")
    }

    /// The seats ticked on a map, which a link spells more briefly, and the places that a customer has picked.
    pub fn seats(&self) -> Vec<SeatId> {
        let linked = self.all("places[]").chain([self.get("seats")]).flat_map(|ids| ids.split('.'));
        let mut seats: Vec<_> = self.all("seat[]").chain(linked).filter_map(|id| id.parse().ok()).collect();
        seats.sort();
        seats.dedup();
        seats
    }

    /// Replaces the seats that were ticked, and the places that were picked or counted.
    pub fn with_seats(mut self, seats: &[SeatId]) -> Self {
        self.pairs.retain(|(name, _)| name != "places[]" && !name.starts_with("places:"));
        self.with("seat[]", "").with("seats", seats.iter().map(SeatId::to_string).collect::<Vec<_>>().join("."))
    }

    pub fn via(&self) -> Via {
        Via::parse(self.get("via"))
    }

    /// `page`, carrying a customer's choice through the waiting room and back.
    pub fn carry_choice(&self, page: impl Display) -> String {
        page.with_params(["seats", "count", "category", "wheelchair", "then", "via"].map(|name| (name, self.get(name))))
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// Keeps an error for the form to show, unless it is one that no change to the form would mend.
    pub fn refused(self, error: Error) -> Result<Self> {
        match error {
            Error::SignedOut | Error::Forbidden | Error::NoSecondFactor | Error::NotFound(_) => Err(error),
            Error::KeyReused => {
                let used = msg!("form-saved-before");
                self.with("once", "").refused(Error::invalid("once", used))
            }
            error => Ok(self.with_problem(error.into())),
        }
    }

    pub fn with_problem(self, problem: Problem) -> Self {
        Self { problem: Some(problem), ..self }
    }
}
