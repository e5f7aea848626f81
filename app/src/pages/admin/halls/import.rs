//! Uploading a plan, for a new hall or in place of a hall's present one.

use axum::extract::Request;
use leptos::prelude::*;
use ticketing::plan_files::{import, import::Format, upload};

use super::HallForm;
use crate::{
    components::{EncodingField, EncodingForm, Field, Form, Heading, Hidden, back},
    request::{Fields, Reply, Upload, Visit, WithParam, language, paths, see, t},
};

pub async fn page(_: paths::ImportHall, visit: Visit, fields: Fields) -> Reply {
    visit.form(t!("import-a-plan"), fields, || {
        view! {
            <div class="narrow">
                <Heading
                    title=t!("import-a-plan")
                    lead=t!("import-a-plan-lead")
                    back=back(paths::Halls, t!("halls"))
                />
                <Form class="card form" action=paths::ImportHall upload=true>
                    <Hidden name="hall" />
                    <Field
                        name="file"
                        label=t!("plan-file")
                        kind="file"
                        accept=".json,.csv,.tsv,.txt,.xlsx"
                        required=true
                        hint=t!("plan-formats")
                    />
                    <EncodingField />
                    <button class="button primary">{t!("plan-preview")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(_: paths::ImportHall, visit: Visit, request: Request) -> Reply {
    let actor = visit.actor()?;
    let Upload { fields, file_name, file } = Upload::receive(request).await?;
    let outcome = async {
        let (format, encoding) = (Format::of_file_name(&file_name)?, EncodingForm::read(&fields)?);
        let imported = import::read(file, format, encoding, language::current()).await?;
        upload::keep(visit.db(), actor, &imported).await
    };
    match (outcome.await, fields.read::<HallForm>()?.hall) {
        (Ok(id), Some(hall)) => see(paths::HallUpload(id).with_param("hall", hall)),
        (Ok(id), None) => see(paths::HallUpload(id)),
        (Err(error), _) => page(paths::ImportHall, visit, fields.refused(error)?).await,
    }
}
