//! Receiving a form with a file.

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{FromRequest, Multipart, Request, multipart::MultipartError},
    http::StatusCode,
};
use base::{Error, msg};
use futures::{StreamExt, stream};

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
        let length = request.body().size_hint().upper().map_or(UPLOAD_LIMIT, |length| length as usize);
        let form = Multipart::from_request(request.map(one_chunk_at_a_time), &())
            .await
            .map_err(|cause| Error::invalid("file", msg!("unreadable-request", cause = cause.body_text())))?;
        match Self::read(form, length).await {
            Ok(Some(upload)) => Ok(upload),
            Err(cause) if cause.status() != StatusCode::PAYLOAD_TOO_LARGE => {
                Err(Error::invalid("file", msg!("unreadable-request", cause = cause.body_text())).into())
            }
            _ => Err(Problem::too_large()),
        }
    }

    /// None if it is too large.
    async fn read(mut form: Multipart, length: usize) -> Result<Option<Self>, MultipartError> {
        let (mut upload, mut typed) =
            (Self { fields: Fields::default(), file_name: String::new(), file: Bytes::new() }, 0);
        while let Some(mut part) = form.next_field().await? {
            let name = part.name().unwrap_or_default().to_owned();
            if name == "file" {
                upload.file_name = part.file_name().unwrap_or_default().to_owned();
                // Room that is never written to costs no memory, while growing would copy the file several times.
                let mut file = Vec::with_capacity(length.min(UPLOAD_LIMIT));
                while let Some(chunk) = part.chunk().await? {
                    if file.len() + chunk.len() > UPLOAD_LIMIT {
                        return Ok(None);
                    }
                    file.extend_from_slice(&chunk);
                }
                upload.file = file.into();
            } else {
                let mut text = Vec::new();
                typed += name.len() + 1;
                while typed <= BODY_LIMIT
                    && let Some(chunk) = part.chunk().await?
                {
                    typed += chunk.len();
                    text.extend_from_slice(&chunk);
                }
                if typed > BODY_LIMIT {
                    return Ok(None);
                }
                upload.fields = upload.fields.and(&name, String::from_utf8_lossy(&text));
            }
        }
        Ok(Some(upload))
    }
}

/// `Multipart` copies all that is ready into a buffer before it hands anything on. While a fast sender keeps ahead of
/// it, that is the whole file, copied again each time that the buffer grows.
fn one_chunk_at_a_time(body: Body) -> Body {
    Body::from_stream(stream::unfold(body.into_data_stream(), async |mut chunks| {
        tokio::task::yield_now().await;
        Some((chunks.next().await?, chunks))
    }))
}
