//! The money held for dates not yet played, at the end of any day.

use base::{hall_time, money::Money, sheets};
use leptos::prelude::*;
use ticketing::reports::{Advance, Advances};

use crate::{
    components::{Empty, Field, FileLink, Heading, PrintButton, Table},
    request::{Fields, Reply, Visit, WithParam, download, language, paths, say, t},
};

pub async fn page(_: paths::Advances, visit: Visit, fields: Fields) -> Reply {
    let (report, fields) = match Advances::at_end_of(visit.db(), visit.actor()?, fields.get("day")).await {
        Ok(report) => {
            let fields = fields.with("day", report.day);
            (Some(report), fields)
        }
        Err(error) => (None, fields.refused(error)?),
    };
    let day = report.as_ref().map(|report| report.day);
    visit.form(t!("advances"), fields, move || {
        let lead = day.map(|day| t!("advances-lead", day = hall_time::date(day))).unwrap_or_default();
        let file = day.map(|day| {
            view! {
                <PrintButton />
                <FileLink href=paths::AdvancesCsv.with_param("day", day)>{t!("books-as-csv")}</FileLink>
            }
        });
        let body = report
            .map(|report| (Vec::from_iter(report.taken.iter().map(|&taken| sums(&report, taken))), dates(&report)));
        view! {
            <Heading title=t!("advances") lead>{file}</Heading>
            <div class="form">
                <form class="choose-days no-print">
                    <Field name="day" kind="date" label=t!("advances-day") />
                    <button class="button">{t!("books-show")}</button>
                </form>
                {body}
            </div>
        }
    })
}

fn sums(report: &Advances, taken: Money) -> AnyView {
    let held = report.held(taken.currency);
    let earned = taken.currency.amount(taken.minor - held.minor);
    let sums = [(t!("advances-held"), held), (t!("advances-earned"), earned), (t!("advances-taken"), taken)];
    let sums = sums.map(|(label, amount)| view! { <div><dt>{label}</dt><dd>{say(amount)}</dd></div> });
    view! { <section class="card"><dl class="figures plain sums">{sums}</dl></section> }.into_any()
}

fn dates(report: &Advances) -> AnyView {
    if report.dates.is_empty() {
        return view! { <Empty title=t!("advances-none")><p>{t!("advances-none-hint")}</p></Empty> }.into_any();
    }
    let labels = [t!("advances-received"), t!("advances-refunded"), t!("advances-kept"), t!("advances-held")];
    let row = |date: &Advance| {
        let name = match &date.performance {
            Some(performance) => view! { <a href=paths::Dashboard(performance.id)>{say(date)}</a> }.into_any(),
            None => say(date).into_any(),
        };
        let cells = labels.iter().zip([date.received, date.refunded, date.kept, date.held()]);
        let cells = cells.map(|(label, amount)| view! { <td data-label=label.clone()>{say(amount)}</td> });
        view! { <tr><td>{name}</td>{cells.collect_view()}</tr> }
    };
    let rows: Vec<_> = report.dates.iter().map(row).collect();
    let columns: Vec<_> = [t!("desk-performance")].into_iter().chain(labels).collect();
    view! { <div class="amounts"><Table label=t!("advances") columns>{rows}</Table></div> }.into_any()
}

pub async fn csv(_: paths::AdvancesCsv, visit: Visit, fields: Fields) -> Reply {
    let report = Advances::at_end_of(visit.db(), visit.actor()?, fields.get("day")).await?;
    Ok(download(&report.file_name(), sheets::CSV, report.csv(language::of_a_file())?))
}
