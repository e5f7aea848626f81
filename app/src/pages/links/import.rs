//! Importing links, and the report on what was not taken.

use axum::extract::Request;
use axum_extra::routing::TypedPath;
use base::Error;
use leptos::prelude::*;
use links::transfer::{Finding, Findings, Report};
use ticketing::halls::hall;

use super::Tabs;
use crate::{
    components::{EncodingField, EncodingForm, Field, Form, Notice, Table, Tone},
    request::{Fields, Reply, Upload, Visit, paths, say, t},
};

pub async fn page(_: paths::ImportLinks, visit: Visit) -> Reply {
    match visit.links().require_maker(Some(visit.actor()?)).await {
        // That page says why not, before anyone has chosen a file.
        Err(Error::Forbidden | Error::Unconfirmed) => super::create::page(paths::Links, visit, Fields::default()).await,
        outcome => outcome.map_err(Into::into).and_then(|()| draw(&visit, Fields::default(), None)),
    }
}

/// Answers with the report and no redirect. Sending the file again imports nothing twice.
pub async fn submit(_: paths::ImportLinks, visit: Visit, request: Request) -> Reply {
    visit.links().require_maker(Some(visit.actor()?)).await?;
    let Upload { fields, file, .. } = Upload::receive(request).await?;
    let (encoding, clock) = (EncodingForm::read(&fields)?, hall::site_clock(visit.db()).await?);
    match visit.links().import(visit.limiter(), visit.caller(), file, encoding, clock).await {
        Ok(report) => draw(&visit, fields, Some(report)),
        Err(error) => draw(&visit, fields.refused(error)?, None),
    }
}

fn draw(visit: &Visit, fields: Fields, report: Option<Report>) -> Reply {
    let viewer = Some(visit.actor()?);
    visit.form(t!("import-links"), fields, move || {
        view! {
            <Tabs viewer tab=paths::ImportLinks::PATH />
            <div class="form measure">
                {report.map(outcome)} <Form class="card form" upload=true>
                    <Field
                        name="file"
                        label=t!("import-links-file")
                        kind="file"
                        accept=".csv,.tsv,.txt,.xlsx"
                        required=true
                        hint=t!("import-links-hint")
                    />
                    <EncodingField />
                    <div class="actions">
                        <button class="button primary">{t!("import-links-submit")}</button>
                    </div>
                </Form>
            </div>
        }
    })
}

fn outcome(Report { imported, already_here, refused, notes, ignored }: Report) -> AnyView {
    let tone = match (imported, refused.count()) {
        (0, 0) => Tone::Info,
        (_, 0) => Tone::Good,
        _ => Tone::Warn,
    };
    let summary = t!("import-summary", count = imported, already_here, refused = refused.count());
    let ignored = (!ignored.is_empty()).then(|| t!("import-columns-not-read", columns = ignored));
    view! {
        <Notice tone>{summary}</Notice>
        {ignored.map(|ignored| view! { <Notice>{ignored}</Notice> })}
        {by_cause(t!("import-not-taken"), refused)}
        {by_cause(t!("import-taken-with-notes"), notes)}
    }
    .into_any()
}

fn by_cause(title: String, Findings(findings): Findings) -> Option<AnyView> {
    let cause = |finding: Finding| {
        let heading = t!("import-cause", cause = finding.cause, count = finding.lines.len());
        let all =
            (finding.lines.len() > finding.examples.len()).then(|| t!("import-lines", lines = finding.line_list()));
        let rows = finding.examples.into_iter().map(|(line, message)| {
            view! {
                <tr>
                    <td data-label=t!("import-line")>{line}</td>
                    <td>{say(message)}</td>
                </tr>
            }
        });
        view! {
            <div>
                <h3>{heading}</h3>
                {all.map(|all| view! { <p class="hint">{all}</p> })}
                <Table label=say(finding.cause) columns=[t!("import-line"), t!("import-why")]>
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
