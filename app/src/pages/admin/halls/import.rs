//! Uploading a plan, for a new hall or in place of a hall's present one.

use axum::{
    body::Bytes,
    extract::{Multipart, multipart::MultipartError},
    http::StatusCode,
};
use domain::{
    Error,
    actor::Role,
    ids::HallId,
    inventory::{
        import::{self, Format},
        upload,
    },
    sheets::Encoding,
};
use leptos::prelude::*;

use crate::{
    components::{Field, Form, Heading, Hidden, Select},
    pages::admin::{back, options},
    problem::Problem,
    web::{Fields, Reply, UPLOAD_LIMIT, Visit, see},
};

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    visit.staff(Role::Operator)?;
    visit.form("Import a plan", fields, || {
        let encodings = options([("utf-8", "UTF-8"), ("shift_jis", "Shift_JIS (Excel in Japan)"), ("windows-1252", "Windows-1252 (Excel in the West)")]);
        view! {
            <div class="narrow">
                <Heading title="Import a plan" lead="You see it drawn before anything is saved." back=back("/admin/halls", "Halls") />
                <Form class="card form" action="/admin/halls/import" upload=true>
                    <Hidden name="hall" />
                    <Field
                        name="file"
                        label="Plan file"
                        kind="file"
                        accept=".json,.csv,.tsv,.txt,.xlsx"
                        required=true
                        hint="A pretix plan (JSON), or a seat list (CSV or xlsx) with the columns zone, row, seat and category, and x and y if you have them. ゾーン, 列, 番号 and 席種 work too."
                    />
                    <Select name="encoding" label="Encoding" options=encodings hint="Of a CSV or JSON file." />
                    <button class="button primary">"Preview"</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(
    visit: Visit,
    form: Result<Multipart, axum::extract::multipart::MultipartRejection>,
) -> Reply {
    let actor = visit.staff(Role::Operator)?;
    let form = form.map_err(|cause| Error::invalid("file", cause.body_text()))?;
    let (fields, file_name, file) = receive(form).await.map_err(|cause| match cause.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Problem::too_large(),
        _ => Error::invalid("file", cause.body_text()).into(),
    })?;
    if file.len() > UPLOAD_LIMIT {
        return Err(Problem::too_large());
    }
    let outcome = async {
        let imported = import::read(
            file,
            Format::of_file_name(&file_name)?,
            Encoding::parse(fields.get("encoding"))?,
        )
        .await?;
        upload::keep(visit.db(), actor, &imported).await
    };
    match (outcome.await, fields.id::<HallId>("hall")?) {
        (Ok(id), Some(hall)) => see(&format!("/admin/halls/uploads/{id}?hall={hall}")),
        (Ok(id), None) => see(&format!("/admin/halls/uploads/{id}")),
        (Err(error), _) => page(visit, fields.refused(error)?).await,
    }
}

async fn receive(mut form: Multipart) -> Result<(Fields, String, Bytes), MultipartError> {
    let (mut fields, mut file_name, mut file) = (Fields::default(), String::new(), Bytes::new());
    while let Some(part) = form.next_field().await? {
        match part.name().unwrap_or_default().to_owned().as_str() {
            "file" => {
                (file_name, file) =
                    (part.file_name().unwrap_or_default().to_owned(), part.bytes().await?)
            }
            name @ ("hall" | "encoding") => fields = fields.with(name, part.text().await?),
            _ => {}
        }
    }
    Ok((fields, file_name, file))
}
