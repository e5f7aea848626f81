//! Receiving a form with a file.

use axum::{
    body::Bytes,
    extract::{FromRequest, Multipart, Request, multipart::MultipartError},
    http::StatusCode,
};
use domain::Error;

use super::{BODY_LIMIT, Fields, UPLOAD_LIMIT};
use crate::problem::Problem;

pub struct Upload {
    pub fields: Fields,
    pub file_name: String,
    /// From the field `file`.
    pub file: Bytes,
}

impl Upload {
    /// Not an extractor, so that a page can check rights before a large body is read.
    pub async fn receive(request: Request) -> Result<Self, Problem> {
        let form =
            Multipart::from_request(request, &()).await.map_err(|cause| Error::invalid("file", cause.body_text()))?;
        match Self::read(form).await {
            Ok(Some(upload)) => Ok(upload),
            Err(cause) if cause.status() != StatusCode::PAYLOAD_TOO_LARGE => {
                Err(Error::invalid("file", cause.body_text()).into())
            }
            _ => Err(Problem::too_large()),
        }
    }

    /// None if it is too large.
    async fn read(mut form: Multipart) -> Result<Option<Self>, MultipartError> {
        let (mut upload, mut typed) =
            (Self { fields: Fields::default(), file_name: String::new(), file: Bytes::new() }, 0);
        while let Some(part) = form.next_field().await? {
            let name = part.name().unwrap_or_default().to_owned();
            if name == "file" {
                (upload.file_name, upload.file) =
                    (part.file_name().unwrap_or_default().to_owned(), part.bytes().await?);
            } else {
                let text = part.text().await?;
                typed += name.len() + text.len() + 1;
                upload.fields = upload.fields.or(&name, text);
            }
            if upload.file.len() > UPLOAD_LIMIT || typed > BODY_LIMIT {
                return Ok(None);
            }
        }
        Ok(Some(upload))
    }
}
