//! What a customer picks on the review page. It travels in the address, so it survives Back, a reload and signing in.

use std::collections::BTreeMap;

use base::{
    Error,
    ids::{PerformanceId, SeatId},
    messages::Message,
    msg,
};
use ticketing::{
    orders::Choices,
    pricing::{Method, STANDARD},
};

use super::confirm::type_key;
use crate::request::{Fields, Via, WithParam, paths};

/// No code is longer, and an address has room for this much.
const LONGEST_CODE: usize = 100;

pub struct Picks {
    /// For the seats that are not to be standard.
    pub types: BTreeMap<SeatId, String>,
    /// As typed.
    pub code: String,
    pub method: Option<Method>,
    /// Which of the `faults` the code has. It is then not tried again, since wrong codes are rate limited.
    fault: Option<usize>,
}

fn faults() -> [Message; 4] {
    [msg!("code-not-valid"), msg!("code-used-up"), msg!("code-used-by-you"), msg!("review-too-many-codes")]
}

pub fn type_field(seat: SeatId) -> String {
    format!("types[{}]", type_key(seat.0))
}

impl Picks {
    pub fn read(fields: &Fields, seats: &[SeatId]) -> Self {
        let types = seats.iter().map(|&seat| (seat, fields.get(&type_field(seat)).to_owned()));
        let code: String = fields.get("code").trim().chars().take(LONGEST_CODE).collect();
        let refused = fields.get("refused").split_once('.').filter(|(_, was)| *was == code && !fields.has("apply"));
        Self {
            types: types.filter(|(_, name)| !name.is_empty() && name != STANDARD).collect(),
            method: Method::parse("method", fields.get("method")).ok(),
            fault: refused.and_then(|(fault, _)| fault.parse().ok()).filter(|&fault| fault < faults().len()),
            code,
        }
    }

    pub fn choices(&self) -> Choices {
        let code = if self.fault.is_some() { "" } else { &self.code };
        Choices::new(self.types.clone(), code, self.method.unwrap_or_default())
    }

    /// Notes `error` against the code. False if it is about something else.
    pub fn refuse_code(&mut self, error: &Error) -> bool {
        let message = match error {
            Error::Invalid { field: "code", message } => message.clone(),
            Error::RateLimited { .. } if self.choices().code().is_some() => msg!("review-too-many-codes"),
            _ => return false,
        };
        self.fault = Some(faults().iter().position(|fault| *fault == message).unwrap_or(0));
        true
    }

    pub fn address(&self, performance: PerformanceId, via: Via) -> String {
        self.pairs().iter().fold(via.on(paths::Review(performance)), |page, (name, value)| page.with_param(name, value))
    }

    /// For drawing the controls.
    pub fn fields(&self) -> Fields {
        let fields = self.pairs().iter().fold(Fields::default(), |fields, (name, value)| fields.and(name, value));
        match self.fault.and_then(|fault| faults().into_iter().nth(fault)) {
            Some(message) => fields.with_problem(Error::invalid("code", message).into()),
            None => fields,
        }
    }

    fn pairs(&self) -> Vec<(String, String)> {
        let others = [
            ("code", self.code.clone()),
            ("refused", self.fault.map(|fault| format!("{fault}.{}", self.code)).unwrap_or_default()),
            ("method", self.method.map_or("", Method::name).to_owned()),
        ];
        let types = self.types.iter().map(|(&seat, name)| (type_field(seat), name.clone()));
        types.chain(others.map(|(name, value)| (name.to_owned(), value))).collect()
    }
}
