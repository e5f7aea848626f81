//! The sales of some days, as a page and as files.

use base::{Result, hall_time, ids::PerformanceId, sheets};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    programme::performance,
    reports::{Span, sales_report::SalesReport},
};

use super::{SpanForm, chosen, sales_book};
use crate::{
    components::{Empty, FileLink, Heading, Hidden},
    request::{Fields, Reply, Visit, WithParam, download, language, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct SalesQuery {
    from: String,
    to: String,
    performance: Option<PerformanceId>,
}

impl SalesQuery {
    async fn span(&self, visit: &Visit) -> Result<Span> {
        match self.performance {
            Some(id) => SalesReport::span_of(visit.db(), visit.actor()?, id, &self.from, &self.to).await,
            None => Span::parse(visit.db(), &self.from, &self.to).await,
        }
    }

    async fn report(&self, visit: &Visit, span: Span) -> Result<SalesReport> {
        SalesReport::of(visit.db(), visit.actor()?, span, self.performance).await
    }
}

pub async fn page(_: paths::Sales, visit: Visit, fields: Fields) -> Reply {
    let query: SalesQuery = fields.read()?;
    let only = match query.performance {
        Some(id) => Some(performance::get(visit.db(), visit.viewer(), id).await?),
        None => None,
    };
    let (span, fields) = chosen(query.span(&visit).await, fields)?;
    let report = match span {
        Some(span) => Some(query.report(&visit, span).await?),
        None => None,
    };
    visit.form(t!("books-sales"), fields, move || {
        let lead = span.map_or_else(String::new, |Span { from, to, clock }| {
            t!("books-span", from = hall_time::date(from), to = hall_time::date(to), clock = clock.name())
        });
        let files = span.map(|span| files(span, query.performance));
        let narrowed = only.map(|performance| {
            view! {
                <p>
                    <a href=paths::Dashboard(performance.id)>{say(&performance)}</a>
                    " · "
                    <a href=paths::Sales>{t!("books-all-performances")}</a>
                </p>
            }
        });
        view! {
            <Heading title=t!("books-sales") lead>{files}</Heading>
            <div class="form">
                {narrowed}
                <SpanForm>
                    <Hidden name="performance" />
                </SpanForm>
                {report.map(books)}
            </div>
        }
    })
}

fn books(SalesReport { span, books }: SalesReport) -> AnyView {
    if books.is_empty() {
        return view! {
            <Empty title=t!("books-nothing-sold")>
                <p>{t!("books-choose-other-days")}</p>
            </Empty>
        }
        .into_any();
    }
    let each = books.iter().map(|book| sales_book::view(book, span, books.len() > 1));
    Vec::from_iter(each).into_any()
}

fn files(span: Span, only: Option<PerformanceId>) -> AnyView {
    let days = [("from", span.from), ("to", span.to)];
    let only = only.map(|id| id.to_string()).unwrap_or_default();
    view! {
        <FileLink href=paths::SalesXlsx.with_params(days).with_param("performance", &only)>
            {t!("books-as-xlsx")}
        </FileLink>
        <FileLink href=paths::SalesCsv.with_params(days).with_param("performance", &only)>
            {t!("books-as-csv")}
        </FileLink>
        <FileLink href=paths::LedgerCsv.with_params(days)>
            {t!("books-ledger")}
        </FileLink>
    }
    .into_any()
}

pub async fn csv(_: paths::SalesCsv, visit: Visit, fields: Fields) -> Reply {
    let report = asked_for(&visit, fields.read()?).await?;
    Ok(download(&report.file_name("csv"), sheets::CSV, report.csv(language::of_a_file())?))
}

pub async fn xlsx(_: paths::SalesXlsx, visit: Visit, fields: Fields) -> Reply {
    let report = asked_for(&visit, fields.read()?).await?;
    Ok(download(&report.file_name("xlsx"), sheets::XLSX, report.xlsx(language::of_a_file())?))
}

async fn asked_for(visit: &Visit, query: SalesQuery) -> Result<SalesReport> {
    query.report(visit, query.span(visit).await?).await
}
