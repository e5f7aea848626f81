//! An error as Stripe words one.

use std::fmt;

use serde::Serialize;
use serde_json::json;

use super::Answer;

#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: u16,
    #[serde(rename = "type")]
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    param: Option<String>,
    message: String,
}

impl Refusal {
    pub fn plainly(message: impl Into<String>) -> Self {
        Self { status: 400, kind: "invalid_request_error", code: None, param: None, message: message.into() }
    }

    pub fn because(code: &'static str, message: impl Into<String>) -> Self {
        Self::plainly(message).with_code(code)
    }

    pub fn invalid(param: &str, fault: &str) -> Self {
        Self { param: Some(param.to_owned()), ..Self::plainly(format!("Invalid {param}: {fault}.")) }
    }

    pub fn missing(id: &str) -> Self {
        Self::because("resource_missing", format!("No such object: '{id}'")).with_status(404)
    }

    pub fn of_idempotency(message: &str) -> Self {
        Self { kind: "idempotency_error", ..Self::plainly(message) }
    }

    pub fn failure(status: u16) -> Self {
        let failure = match status {
            429 => Self::because("rate_limit", "Too many requests hit the API too quickly."),
            500.. => Self { kind: "api_error", ..Self::plainly("Something went wrong on the stand-in's end.") },
            _ => Self::plainly("The stand-in was told to refuse this."),
        };
        failure.with_status(status)
    }

    pub fn with_status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    pub fn with_code(self, code: &'static str) -> Self {
        Self { code: Some(code), ..self }
    }

    pub fn is_of_parameters(&self) -> bool {
        self.param.is_some()
    }
}

impl From<Refusal> for Answer {
    fn from(refusal: Refusal) -> Self {
        Self { status: refusal.status, body: json!({ "error": refusal }) }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
