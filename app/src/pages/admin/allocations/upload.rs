//! Reading the returns from a seller's sheet.

use axum::extract::Request;
use leptos::prelude::*;
use ticketing::{
    allocations,
    allocations::{sheet, sheet::Lists},
};

use super::settle;
use crate::{
    components::{EncodingField, EncodingForm, Field, Form, Heading, Select, back, options},
    request::{Fields, Reply, Upload, Visit, paths, say, t},
};

pub async fn page(paths::AllocationSheet(id): paths::AllocationSheet, visit: Visit, fields: Fields) -> Reply {
    let handover = allocations::get(visit.db(), visit.actor()?, id).await?;
    if handover.allocation.is_settled {
        return settle::too_late(id);
    }
    // The settlement's form was drawn at this address, and has met an ended session.
    if fields.has("returned") {
        return super::view::page(paths::Allocation(id), visit, fields).await;
    }
    let (lead, title) = (say(&handover.performance), t!("allocation-title", seller = handover.allocation.seller));
    visit.form(t!("allocation-upload"), fields, move || {
        let options = options([
            ("", t!("sheet-lists-marked")),
            ("returned", t!("sheet-lists-returned")),
            ("sold", t!("sheet-lists-sold")),
        ]);
        view! {
            <div class="narrow">
                <Heading title=t!("allocation-upload") lead back=back(paths::Allocation(id), title) />
                <Form class="card form" action=paths::AllocationSheet(id) upload=true>
                    <Field
                        name="file"
                        label=t!("sheet-file")
                        kind="file"
                        accept=".csv,.tsv,.txt,.xlsx"
                        required=true
                        hint=t!("sheet-file-hint")
                    />
                    <Select name="lists" label=t!("sheet-lists") options />
                    <EncodingField />
                    <button class="button primary">{t!("allocation-preview")}</button>
                </Form>
            </div>
        }
    })
}

pub async fn submit(paths::AllocationSheet(id): paths::AllocationSheet, visit: Visit, request: Request) -> Reply {
    let handover = allocations::get(visit.db(), visit.actor()?, id).await?;
    let Upload { fields, file, .. } = Upload::receive(request).await?;
    let lists = match fields.get("lists") {
        "returned" => Some(Lists::Returned),
        "sold" => Some(Lists::Sold),
        _ => None,
    };
    let outcome = async { sheet::read(&handover, file, EncodingForm::read(&fields)?, lists).await };
    match outcome.await {
        Ok(returned) => settle::preview(&visit, &handover, &returned, Fields::default()),
        Err(error) => page(paths::AllocationSheet(id), visit, fields.refused(error)?).await,
    }
}
