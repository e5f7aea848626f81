//! JSON bodies, whose faults name their field.

use std::error::Error as _;

use axum::{
    extract::{FromRequest, rejection::JsonRejection},
    response::{IntoResponse, Response},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{problem::Problem, request::t};

#[derive(FromRequest)]
#[from_request(via(axum::Json), rejection(Problem))]
pub struct Json<T>(pub T);

impl<T: DeserializeOwned> Json<T> {
    /// For a body that may be left out, whatever its content type.
    pub fn from_bytes(body: &[u8]) -> Result<Self, Problem> {
        Ok(Self(axum::Json::from_bytes(body)?.0))
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}

impl From<JsonRejection> for Problem {
    fn from(rejection: JsonRejection) -> Self {
        let mut causes = std::iter::successors(rejection.source(), |&cause| cause.source());
        let fault = causes.find_map(|cause| cause.downcast_ref::<serde_path_to_error::Error<serde_json::Error>>());
        let field = fault.filter(|fault| fault.inner().is_data() && fault.path().iter().len() > 0);
        let mut problem = Self::of_status(rejection.status().as_u16(), rejection.body_text());
        if let Some(fault) = fault {
            problem.detail = t!("unreadable-body", cause = fault.to_string());
        }
        Self { field: field.map(|fault| fault.path().to_string()), ..problem }
    }
}
