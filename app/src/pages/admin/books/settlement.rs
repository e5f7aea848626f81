//! The settlement of a run, as a page and as a file.

use base::{messages::ToValue, money::Currency, sheets};
use leptos::prelude::*;
use ticketing::reports::settlement::{Figure, Figures, Settlement};

use crate::{
    components::{Empty, FileLink, Heading, PrintButton, Table, back},
    request::{Reply, Visit, download, language, paths, say, t},
};

pub async fn page(paths::Settlement(id): paths::Settlement, visit: Visit) -> Reply {
    let report = Settlement::of(visit.db(), visit.actor()?, id).await?;
    visit.page(t!("settlement-of", title = report.show.title), move || {
        let mut books: Vec<_> = report.currencies().into_iter().map(|currency| book(&report, currency)).collect();
        if books.is_empty() {
            books.push(
                view! { <Empty title=t!("books-nothing-sold")><p>{t!("settlement-empty")}</p></Empty> }.into_any(),
            );
        }
        let lead = say(&report.show.title);
        view! {
            <Heading title=t!("settlement") lead back=back(paths::EditShow(id), t!("back-to-all-dates"))>
                <PrintButton />
                <FileLink href=paths::SettlementCsv(id)>{t!("books-as-csv")}</FileLink>
            </Heading>
            <div class="form">{books}</div>
        }
    })
}

fn book(report: &Settlement, currency: Currency) -> AnyView {
    let sheet = Sheet { currency, total: report.total(currency), names_currency: report.currencies().len() > 1 };
    let sellers = named(report.by(currency, |key| key.seller.clone()));
    let types = named(report.by(currency, |key| key.ticket_type.clone()));
    let dates = report.by(currency, |key| Some(key.date));
    let dates = named(dates.into_iter().map(|(date, figures)| (report.dates[date].when(), figures)));

    let sold: Vec<_> = Figure::SEATS.into_iter().filter(|&figure| figure != Figure::Unsold).collect();
    // Money is paid for an order, and not for one type of ticket.
    let charged: Vec<_> = Figure::MONEY.into_iter().filter(|&figure| figure <= Figure::Total).collect();
    let tables = [
        sheet.table(t!("settlement-seats-by-seller"), t!("settlement-seller"), &sellers, &sold),
        sheet.table(t!("settlement-money-by-seller"), t!("settlement-seller"), &sellers, &Figure::MONEY),
        sheet.table(t!("settlement-seats-by-type"), t!("settlement-type"), &types, &sold),
        sheet.table(t!("settlement-money-by-type"), t!("settlement-type"), &types, &charged),
        sheet.table(t!("settlement-seats-by-date"), t!("desk-performance"), &dates, &Figure::SEATS),
        sheet.table(t!("settlement-money-by-date"), t!("desk-performance"), &dates, &Figure::MONEY),
    ];
    (sheet.summary(), tables).into_any()
}

fn named(lines: impl IntoIterator<Item = (impl ToValue, Figures)>) -> Vec<(String, Figures)> {
    lines.into_iter().map(|(name, figures)| (say(name), figures)).collect()
}

/// The part of a settlement that is in one currency.
struct Sheet {
    currency: Currency,
    total: Figures,
    names_currency: bool,
}

impl Sheet {
    fn worded(&self, figures: &Figures, figure: Figure) -> String {
        let amount = figures.get(figure);
        if Figure::SEATS.contains(&figure) { say(amount) } else { say(self.currency.amount(amount)) }
    }

    fn summary(&self) -> AnyView {
        let list = |figures: &[Figure]| {
            let each = figures.iter().map(|&figure| {
                view! { <div><dt>{say(figure.label())}</dt><dd>{self.worded(&self.total, figure)}</dd></div> }
            });
            view! { <dl class="figures plain sums">{each.collect_view()}</dl> }
        };
        let any = |figure| Some(self.currency.amount(self.total.get(figure))).filter(|amount| amount.minor != 0);
        let notes = [
            any(Figure::Unconfirmed).map(|amount| t!("settlement-left-out", amount)),
            any(Figure::Deposits).map(|amount| t!("settlement-deposits", amount)),
            (self.total.get(Figure::Allocated) > 0).then(|| t!("settlement-allocations-open")),
        ];
        let notes = notes.into_iter().flatten().map(|note| view! { <p class="muted">{note}</p> });
        view! {
            <section class="card form">
                {list(&Figure::SEATS)}
                {list(&[Figure::Total, Figure::Received, Figure::Due])}
                {notes.collect_view()}
            </section>
        }
        .into_any()
    }

    fn table(&self, title: String, heading: String, lines: &[(String, Figures)], shown: &[Figure]) -> AnyView {
        let row = |name: &str, figures: &Figures, class: Option<&'static str>| {
            let cells = shown.iter().map(|&figure| {
                view! { <td data-label=say(figure.label())>{self.worded(figures, figure)}</td> }
            });
            view! { <tr class=class><td>{name.to_owned()}</td>{cells.collect_view()}</tr> }.into_any()
        };
        let lines = lines.iter().filter(|(_, figures)| shown.iter().any(|&figure| figures.get(figure) != 0));
        let rows = lines.map(|(name, figures)| row(name, figures, None));
        let rows: Vec<_> = rows.chain([row(&t!("dashboard-in-all"), &self.total, Some("total"))]).collect();
        let columns: Vec<_> = [heading].into_iter().chain(shown.iter().map(|figure| say(figure.label()))).collect();
        let currency = self.currency.code();
        let label = if self.names_currency { t!("books-in-currency", title, currency) } else { title };
        view! {
            <h2>{label.clone()}</h2>
            <div class="amounts"><Table label columns>{rows}</Table></div>
        }
        .into_any()
    }
}

pub async fn csv(paths::SettlementCsv(id): paths::SettlementCsv, visit: Visit) -> Reply {
    let report = Settlement::of(visit.db(), visit.actor()?, id).await?;
    let name = format!("settlement-{}.csv", say(&report.show.title));
    Ok(download(&name, sheets::CSV, report.csv(language::of_a_file())?))
}
