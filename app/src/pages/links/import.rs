//! Importing links, and the report on each row that was not taken.

use axum::extract::Request;
use domain::{
    links::{policy, transfer::Report},
    sheets::Encoding,
    text,
};
use leptos::prelude::*;

use super::Tabs;
use crate::{
    components::{EncodingField, Field, Form, Notice, Table, Tone},
    web::{Fields, Reply, Upload, Visit},
};

pub async fn page(visit: Visit) -> Reply {
    draw(&visit, Fields::default(), None)
}

/// Answers with the report and no redirect. Sending the file again imports nothing twice.
pub async fn submit(visit: Visit, request: Request) -> Reply {
    policy::may_make(visit.db(), Some(visit.actor()?)).await?;
    let Upload { fields, file, .. } = Upload::receive(request).await?;
    match visit.links().import(visit.limiter(), visit.caller(), file, Encoding::parse(fields.get("encoding"))?).await {
        Ok(report) => draw(&visit, fields, Some(report)),
        Err(error) => draw(&visit, fields.refused(error)?, None),
    }
}

fn draw(visit: &Visit, fields: Fields, report: Option<Report>) -> Reply {
    let viewer = Some(visit.actor()?);
    visit.form("Import links", fields, move || {
        view! {
            <Tabs viewer tab="/links/import" />
            <div class="form measure">
                {report.map(outcome)} <Form class="card form" upload=true>
                    <Field
                        name="file"
                        label="CSV file"
                        kind="file"
                        accept=".csv,.tsv,.txt"
                        required=true
                        hint="Our own export, or one from Shlink, Dub, YOURLS or Bitly. Each link keeps its code."
                    />
                    <EncodingField />
                    <div class="actions">
                        <button class="button primary">"Import"</button>
                    </div>
                </Form>
            </div>
        }
    })
}

fn outcome(Report { imported, already_here, refused, notes }: Report) -> AnyView {
    let tone = if refused.is_empty() { Tone::Good } else { Tone::Warn };
    let summary = format!(
        "Imported {}. Already here: {already_here}. Not taken: {}.",
        text::count(imported, "link"),
        refused.len()
    );
    let table = |label, lines: Vec<(u64, String)>| {
        (!lines.is_empty()).then(|| {
            let rows = lines.into_iter().map(|(line, cause)| {
                view! {
                    <tr>
                        <td data-label="Line">{line}</td>
                        <td>{cause}</td>
                    </tr>
                }
            });
            view! {
                <h2>{label}</h2>
                <Table label columns=&["Line", "Why"]>
                    {rows.collect_view()}
                </Table>
            }
        })
    };
    view! {
        <Notice tone>{summary}</Notice>
        {table("Not taken", refused)}
        {table("Taken without a detail", notes)}
    }
    .into_any()
}
