//! Uploading a plan, for a new hall or in place of a hall's present one.

use axum::extract::Request;
use leptos::prelude::*;
use ticketing::plan_files::{import, import::Format, upload};

use super::HallForm;
use crate::{
    components::{EncodingField, EncodingForm, Field, Form, Heading, Hidden, back},
    request::{Fields, Reply, Upload, Visit, WithParam, paths, see},
};

const FORMATS: &str = "A pretix plan (JSON), or a seat list (CSV or xlsx) with the columns zone, row, seat and \
    category, and if you have them x, y and mark (for wheelchair places). ゾーン, 列, 番号, 席種 and 属性 work too.";

pub async fn page(_: paths::ImportHall, visit: Visit, fields: Fields) -> Reply {
    visit.form("Import a plan", fields, || {
        view! {
            <div class="narrow">
                <Heading
                    title="Import a plan"
                    lead="You see it drawn before anything is saved."
                    back=back(paths::Halls, "Halls")
                />
                <Form class="card form" action=paths::ImportHall upload=true>
                    <Hidden name="hall" />
                    <Field
                        name="file"
                        label="Plan file"
                        kind="file"
                        accept=".json,.csv,.tsv,.txt,.xlsx"
                        required=true
                        hint=FORMATS
                    />
                    <EncodingField />
                    <button class="button primary">"Preview"</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::ImportHall, visit: Visit, request: Request) -> Reply {
    let actor = visit.actor()?;
    let Upload { fields, file_name, file } = Upload::receive(request).await?;
    let outcome = async {
        let imported = import::read(file, Format::of_file_name(&file_name)?, EncodingForm::read(&fields)?).await?;
        upload::keep(visit.db(), actor, &imported).await
    };
    match (outcome.await, fields.read::<HallForm>()?.hall) {
        (Ok(id), Some(hall)) => see(paths::HallUpload(id).with_param("hall", hall)),
        (Ok(id), None) => see(paths::HallUpload(id)),
        (Err(error), _) => page(paths::ImportHall, visit, fields.refused(error)?).await,
    }
}
