//! Importing links, and the report on what was not taken.

use axum::extract::Request;
use axum_extra::routing::TypedPath;
use base::{Error, text};
use leptos::prelude::*;
use links::{
    policy,
    transfer::{Finding, Findings, Report},
};
use ticketing::halls::hall;

use super::Tabs;
use crate::{
    components::{EncodingField, EncodingForm, Field, Form, Notice, Table, Tone},
    request::{Fields, Reply, Upload, Visit, paths},
};

pub async fn page(_: paths::ImportLinks, visit: Visit) -> Reply {
    match policy::may_make(visit.db(), Some(visit.actor()?)).await {
        // That page says why not, before anyone has chosen a file.
        Err(Error::Forbidden | Error::Unconfirmed) => super::create::page(paths::Links, visit, Fields::default()).await,
        outcome => outcome.map_err(Into::into).and_then(|()| draw(&visit, Fields::default(), None)),
    }
}

/// Answers with the report and no redirect. Sending the file again imports nothing twice.
pub async fn submit(_: paths::ImportLinks, visit: Visit, request: Request) -> Reply {
    policy::may_make(visit.db(), Some(visit.actor()?)).await?;
    let Upload { fields, file, .. } = Upload::receive(request).await?;
    let (encoding, clock) = (EncodingForm::read(&fields)?, hall::site_clock(visit.db()).await?);
    match visit.links().import(visit.limiter(), visit.caller(), file, encoding, clock).await {
        Ok(report) => draw(&visit, fields, Some(report)),
        Err(error) => draw(&visit, fields.refused(error)?, None),
    }
}

fn draw(visit: &Visit, fields: Fields, report: Option<Report>) -> Reply {
    let viewer = Some(visit.actor()?);
    visit.form("Import links", fields, move || {
        view! {
            <Tabs viewer tab=paths::ImportLinks::PATH />
            <div class="form measure">
                {report.map(outcome)} <Form class="card form" upload=true>
                    <Field
                        name="file"
                        label="CSV or xlsx file"
                        kind="file"
                        accept=".csv,.tsv,.txt,.xlsx"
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

fn outcome(Report { imported, already_here, refused, notes, ignored }: Report) -> AnyView {
    let tone = if refused.count() == 0 { Tone::Good } else { Tone::Warn };
    let summary = format!(
        "Imported {}. Already here: {}. Not taken: {}.",
        text::count(imported, "link"),
        text::grouped(already_here),
        text::grouped(refused.count()),
    );
    let ignored = (!ignored.is_empty()).then(|| format!("These columns were not read: {}.", ignored.join(", ")));
    view! {
        <Notice tone>{summary}</Notice>
        {ignored.map(|ignored| view! { <Notice>{ignored}</Notice> })}
        {by_cause("Not taken", refused)}
        {by_cause("Taken without a detail", notes)}
    }
    .into_any()
}

fn by_cause(title: &'static str, Findings(findings): Findings) -> Option<AnyView> {
    let cause = |finding: Finding| {
        let heading = format!("{} ({})", finding.cause, text::grouped(finding.lines.len()));
        let all = (finding.lines.len() > finding.examples.len()).then(|| format!("Lines {}.", finding.line_list()));
        let rows = finding.examples.into_iter().map(|(line, message)| {
            view! {
                <tr>
                    <td data-label="Line">{line}</td>
                    <td>{message}</td>
                </tr>
            }
        });
        view! {
            <div>
                <h3>{heading}</h3>
                {all.map(|all| view! { <p class="hint">{all}</p> })}
                <Table label=finding.cause columns=&["Line", "Why"]>
                    {rows.collect_view()}
                </Table>
            </div>
        }
    };
    (!findings.is_empty()).then(|| {
        view! {
            <h2>{title}</h2>
            {findings.into_iter().map(cause).collect_view()}
        }
        .into_any()
    })
}
