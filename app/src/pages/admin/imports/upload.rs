//! Choosing the sheet, and the template for one.

use axum::extract::Request;
use base::sheets;
use leptos::prelude::*;
use ticketing::imports::{self, MAX_LINES, Sheet, upload};

use crate::{
    components::{EncodingField, EncodingForm, Field, FileLink, Form, Heading, back},
    request::{Fields, Reply, Upload, Visit, download, language, paths, see, t},
};

pub async fn page(_: paths::ImportBookings, visit: Visit, fields: Fields) -> Reply {
    visit.form(t!("booking-import"), fields, || {
        let way_back = back(paths::DeskBookings, t!("bookings"));
        view! {
            <div class="narrow">
                <Heading title=t!("booking-import") lead=t!("booking-import-lead") back=way_back />
                <div class="form">
                    <Form class="card form" action=paths::ImportBookings upload=true>
                        <Field
                            name="file"
                            label=t!("import-links-file")
                            kind="file"
                            accept=".csv,.tsv,.txt,.xlsx"
                            required=true
                            hint=t!("booking-import-file-hint", most = MAX_LINES)
                        />
                        <EncodingField />
                        <button class="button primary">{t!("booking-import-check")}</button>
                    </Form>
                    <section class="card form">
                        <h2>{t!("booking-import-columns")}</h2>
                        <ul>
                            <li>{t!("booking-import-about-date")}</li>
                            <li>{t!("booking-import-about-seats")}</li>
                            <li>{t!("booking-import-about-money")}</li>
                            <li>{t!("booking-import-about-reference")}</li>
                        </ul>
                        <FileLink href=paths::ImportTemplate>{t!("booking-import-template")}</FileLink>
                    </section>
                </div>
            </div>
        }
    })
}

pub async fn submit(_: paths::ImportBookings, visit: Visit, request: Request) -> Reply {
    let actor = visit.actor()?;
    let Upload { fields, file, .. } = Upload::receive(request).await?;
    let outcome =
        async { upload::keep(visit.db(), actor, &Sheet::read(file, EncodingForm::read(&fields)?).await?).await };
    match outcome.await {
        Ok(id) => see(paths::BookingUpload(id)),
        Err(error) => page(paths::ImportBookings, visit, fields.refused(error)?).await,
    }
}

pub async fn template(_: paths::ImportTemplate, _: Visit) -> Reply {
    Ok(download("bookings-template.csv", sheets::CSV, imports::template(language::current())?))
}
